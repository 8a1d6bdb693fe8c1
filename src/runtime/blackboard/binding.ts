import { BRAND } from '../common/brand';
import { describe, quote } from '../common/text';
import { isComputed } from './computed';
import { nearMissProblem } from './near-miss';
import { typeOfValue, typeProblem } from './value-types';
import {
  hasFactory,
  isKey,
  isVariable,
  makeKey,
  sampleOf,
  valueProblem,
  type Value,
  type Variable,
  type VariableKey,
} from './variable';

/** The key of a check for what is surely a mistake, but which a stored file may hold. Bindings and task classes have one. */
export const MISTAKE: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.mistake');

export const STAND_IN: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.standIn');

type Declared = ReadonlyMap<string, VariableKey>;

/** One entry of a subtree's `bind` option. */
export interface Binding {
  readonly key: VariableKey;
  /** A variable of the outer tree, or a constant. */
  readonly value: unknown;
  /** @internal Says what is wrong with it as one of `all`, given the subtree's variables if those are known. */
  [MISTAKE]?(all: readonly Binding[], declared: Declared | undefined): string | undefined;
  /** @internal The variable that stands in for `key`, given the aliases around the subtree. */
  [STAND_IN](prefix: string, outer: Declared | null): VariableKey;
}

/**
 * Replaces `key` inside one use of a subtree: with another variable, or with a variable of that use's own
 * that starts at a constant. An array is copied for each agent; any other object is used as it is.
 */
export function bind<T>(key: Variable<T>, value: NoInfer<Value<T>>): Binding {
  if (!isKey(key)) throw new TypeError(`bind() takes a key made by variable() first, not ${describe(key)}.`);
  if (isComputed(value)) throw new TypeError(computedBindingProblem(key.name));
  // The methods come with the binding, so that a game which binds nothing does not ship them. Saves hash a task's
  // options, so they must not be among the enumerable fields.
  const methods = { [MISTAKE]: { value: mistakeAmong }, [STAND_IN]: { value: standInFor } };
  return Object.freeze(Object.defineProperties({ [BRAND]: 'binding', key, value }, methods)) as unknown as Binding;
}

/** A key that is bound to a constant becomes a variable of the tree, with `prefix` before its name. */
function standInFor(this: Binding, prefix: string, outer: Declared | null): VariableKey {
  const { key, value } = this;
  const own = { ...key, name: prefix + key.name, scope: 'tree' as const };
  const standIn = isVariable(value)
    ? (outer?.get(value.name) ?? value)
    : Array.isArray(value)
      ? makeKey(own.name, value, own)
      : { ...own, initial: value, isConstant: true };
  return key.entity && !standIn.entity ? { ...standIn, entity: true } : standIn;
}

export function computedBindingProblem(name: string): string {
  return `${quote(name)} cannot be bound to a computed value, since the subtree may write to it. Set a variable first, and bind that.`;
}

function mistakeAmong(this: Binding, all: readonly Binding[], declared: Declared | undefined): string | undefined {
  const { key, value } = this;
  const names = all.map(({ key }) => key.name);
  if (new Set(names).size < names.length) return '"bind" has a key twice. Keep one.';
  const problem =
    (declared && nearMissProblem(key.name, declared, names)) ?? misfit(declared?.get(key.name) ?? key, value);
  return problem && `In "bind": ${problem}`;
}

/** Says why a constant or a variable cannot stand in for `key`, if it cannot. */
function misfit(key: VariableKey, value: unknown): string | undefined {
  const { name } = key;
  const valueType = typeOfValue(sampleOf(key));
  if (isKey(value)) {
    const held = typeOfValue(sampleOf(value));
    if (valueType !== 'any' && held !== 'any' && held !== valueType)
      return `${quote(name)} holds a ${valueType}, but the variable ${quote(value.name)} holds a ${held}.`;
    return hasFactory(value) || value.type === 'any' ? undefined : misfit(key, value.initial);
  }
  if (value === null || value === undefined) return undefined;
  const byInitial = typeProblem(name, valueType, value);
  return valueProblem(name, key, value) ?? (byInitial && `${byInitial} If it may be, give it the type "any".`);
}
