// Which variables and fields are still tuning, and how they follow a definition that has changed.
import { fieldOf, NOT_DATA, saveFields, type Fields } from '../../runtime/base-tasks/saved-fields';
import { Source, type Cell } from '../../runtime/blackboard/cell';
import { hasFactory, initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { cached } from '../../runtime/common/cached';
import { isEmpty, isSameList } from '../../runtime/common/lists';
import { deepContentsOf, NOTES } from '../../runtime/common/makers';
import { isObject, isPlainObject } from '../../runtime/common/plain-data';
import { reachOf } from '../../runtime/common/reach';
import type { ClassFacts } from '../../runtime/definition/task-class';
import { formOf, isSame, Kind, kindOf, NO_GAME } from './kinds';

/** Whether nothing has set a variable, or changed its value in place. It runs none of the game's code. */
export function isTuning({ source, value, key }: Cell): boolean {
  if (source !== Source.Initial) return false;
  if (!isObject(value) || key?.isConstant) return true;
  if (models.has(value)) return isSame(value, models.get(value));
  return NOTES.contents.has(value)
    ? isAsNew(value, NOTES.makers.get(value) !== 'shared')
    : !!key && isSame(value, key.initial) && isAsNew(key.initial);
}

/** Whether an initial value holds what it did when it was noted. */
export function isAsNew(value: unknown, isOwn?: boolean): boolean {
  const reach = reachOf(value);
  const contents = deepContentsOf(reach);
  // A change could lie in a part that was not looked through, or cannot be, so an agent's own value counts as changed.
  const isSeen = (item: unknown): boolean =>
    !isObject(item) || (reach.has(item) && kindOf(item, formOf(item), NO_GAME) !== Kind.Refused);
  return (
    isSameList(NOTES.contents.get(value as object) ?? [], contents) && (!isOwn || [...contents, value].every(isSeen))
  );
}

/** For a value that is tuning, and that no key vouches for: notes what it holds, so that a change in place will show. */
export function noteAsNew(value: unknown): void {
  if (isObject(value)) NOTES.contents.set(value, deepContentsOf(reachOf(value)));
}

/** Whether a variable that is tuning has its value from this key, and not from another tree's key of the same name. */
export function isFrom(key: VariableKey, value: unknown): boolean {
  const { initial } = key;
  const isCopied = !key.isConstant && (Array.isArray(initial) || isPlainObject(initial));
  return hasFactory(key) || (isCopied ? isSame : Object.is)(value, initial);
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

const samplesOf = /* @__PURE__ */ cached((key: VariableKey) => [initialValueOf(key), initialValueOf(key)]);

/** For a value that was changed in place before a swap or a load: what its key would give now. */
const models = new WeakMap<object, unknown>();

/** Such a value is tuning again if it is changed back, as a list is that has been emptied. */
export function noteChanged(value: unknown, key: VariableKey): void {
  const model = hasFactory(key) ? samplesOf(key)[0] : key.initial;
  if (isObject(value) && value !== model) models.set(value, model);
}

type Defaults = ReadonlyMap<string, unknown>;

/** The data in the fields of a new instance. */
export const defaultsOf: (facts: ClassFacts) => Defaults = /* @__PURE__ */ cached(
  (facts) => new Map(Object.entries(saveFields(facts.fields, facts))),
);

/** Whether a field still has the value that it has in a new instance of its class. */
export function isDefault(value: unknown, name: string, defaults: Defaults): boolean {
  const initial = defaults.get(name);
  if (!isObject(value)) return Object.is(value, initial) && (value !== undefined || defaults.has(name));
  // For speed, since many a field is a list that is mostly empty.
  return isEmptyArray(initial) ? isEmptyArray(value) : isSame(value, initial);
}

function isEmptyArray(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0 && isEmpty(value);
}

/**
 * Lets the saved fields that were `tuning` follow the class of `task`, which is a new instance. A default that differs
 * from one instance to the next, such as a counter's, has not been changed by a patch, so that field keeps its value.
 */
export function followDefaults(fields: Fields, tuning: readonly string[], task: object, facts: ClassFacts): void {
  const defaults = defaultsOf(facts);
  for (const name of tuning) {
    if (isDefault(fields[name], name, defaults)) continue;
    const fresh = name in facts.fields ? fieldOf(task, name, facts) : NOT_DATA;
    if (fresh === NOT_DATA) delete fields[name];
    else if (isDefault(fresh, name, defaults)) fields[name] = fresh;
  }
}
