// Which variables and fields are still tuning, and how they follow a definition that has changed.
import { fieldOf, NOT_DATA, type Fields } from '../../runtime/base-tasks/saved-fields';
import { Source, type Cell } from '../../runtime/blackboard/cell';
import { hasFactory, initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { deepContentsOf, NOTES } from '../../runtime/common/makers';
import { isObject, isPlainObject } from '../../runtime/common/plain-data';
import { reachOf } from '../../runtime/common/reach';
import type { ClassFacts } from '../../runtime/definition/task-class';
import { formOf, isSame, Kind, kindOf, type Game } from './kinds';

/** Whether nothing has set a variable, or changed its value in place. It runs none of the game's code. */
export function isTuning({ source, value, key }: Cell): boolean {
  if (source !== Source.Initial) return false;
  if (!isObject(value) || key?.isConstant) return true;
  if (models.has(value)) return isSame(value, models.get(value));
  return NOTES.contents.has(value)
    ? isAsNew(value, NOTES.makers.get(value) !== 'shared')
    : !!key && isSame(value, key.initial) && isAsNew(key.initial);
}

const NO_GAME: Game = { owns: () => false, hasClassOf: () => false };

function hidesState(object: object): boolean {
  return kindOf(object, formOf(object), NO_GAME) === Kind.Refused;
}

function isAsNew(value: unknown, isOwn: boolean = false): boolean {
  const reach = reachOf(value);
  // A change could lie in a part that was not looked through, or cannot be, so an agent's own value counts as changed.
  if (isOwn && (reach.isPartial || Array.from(reach.keys()).some(hidesState))) return false;
  const [then, now] = [NOTES.contents.get(value as object) ?? [], deepContentsOf(reach)];
  return then.length === now.length && then.every((item, at) => Object.is(item, now[at]));
}

/** For a value that is tuning, and that no key vouches for: notes what it holds, so that a change in place will show. */
export function noteAsNew(value: unknown): void {
  if (isObject(value)) NOTES.contents.set(value, deepContentsOf(reachOf(value)));
}

/** Whether a variable that is tuning has its value from this key, and not from another tree's key of the same name. */
export function isFrom(key: VariableKey, value: unknown): boolean {
  if (hasFactory(key)) return true;
  const isCopied = !key.isConstant && (Array.isArray(key.initial) || isPlainObject(key.initial));
  return isCopied ? isSame(value, key.initial) : Object.is(value, key.initial);
}

/**
 * Whether a variable that is tuning is to take the initial value of `key`. A function that gives a number, or something
 * else each time, draws or counts: what it gave is kept.
 */
export function isOutdated(value: unknown, key: VariableKey): boolean {
  if (!hasFactory(key)) return !isFrom(key, value);
  if (!isObject(value)) return false;
  const [sample, again] = samplesOf(key);
  return !isSame(value, sample) && isSame(sample, again);
}

const samples = new WeakMap<VariableKey, [unknown, unknown]>();

function samplesOf(key: VariableKey): [unknown, unknown] {
  if (!samples.has(key)) samples.set(key, [initialValueOf(key), initialValueOf(key)]);
  return samples.get(key)!;
}

/** For a value that was changed in place before a swap or a load: what its key would give now. */
const models = new WeakMap<object, unknown>();

/** Such a value is tuning again if it is changed back, as a list is that has been emptied. */
export function noteChanged(value: unknown, key: VariableKey): void {
  const model = hasFactory(key) ? samplesOf(key)[0] : key.initial;
  if (isObject(value) && value !== model) models.set(value, model);
}

/** Whether a field still has the value that it has in a new instance of its class. */
export function isDefault(value: unknown, name: string, facts: ClassFacts): boolean {
  return name in facts.fields && isSame(value, fieldOf(facts.fields, name, facts));
}

/**
 * Lets the saved fields that were `tuning` follow the class of `task`, which is a new instance. A default that differs
 * from one instance to the next, such as a counter's, has not been changed by a patch, so that field keeps its value.
 */
export function followDefaults(fields: Fields, tuning: readonly string[], task: object, facts: ClassFacts): void {
  for (const name of tuning) {
    if (isDefault(fields[name], name, facts)) continue;
    const fresh = name in facts.fields ? fieldOf(task, name, facts) : NOT_DATA;
    if (fresh === NOT_DATA) delete fields[name];
    else if (isDefault(fresh, name, facts)) fields[name] = fresh;
  }
}
