import { BRAND, brandOf } from '../common/brand';
import { noteInitialValue } from '../common/makers';
import { requireKnownOptions } from '../common/options';
import { copyPlain } from '../common/plain-data';
import { describe, quote } from '../common/text';

/** `'tree'`: each agent has its own value. `'global'`: one value for all, in `manager.globals`. */
export type VariableScope = 'tree' | 'global';

/** What every variable has, whatever its type. */
export interface VariableKey {
  readonly name: string;
  readonly scope: VariableScope;
  /** The initial value, or the function that makes it. */
  readonly initial: unknown;
  /**
   * True if it holds one of the game's entities, or has them as the elements of an array or a set, or the keys of a map.
   * The `mapEntity` option of a restore maps those that are ids, and those that are objects are never copied.
   */
  readonly entity?: boolean;
  /** @internal `initial` is a constant that is bound to a subtree: it is neither copied nor called. */
  readonly isConstant?: boolean;
}

/** A variable that gives values of type `T`. */
export interface Readable<out T> extends VariableKey {
  /** For the type checker only. */
  readonly '~read': T;
}

/** A variable that takes values of type `T`. */
export interface Writable<in T> extends VariableKey {
  /** For the type checker only. */
  readonly '~write': (value: T) => void;
}

/** A typed key into a blackboard. It holds no value itself, and keys with one name are one variable. */
export interface Variable<T> extends Readable<T>, Writable<T> {}

/** A constant, or a variable to read it from. */
export type Value<T> = T | Readable<T>;

/**
 * Makes a typed key. Each agent gets its own copy of an initial array or plain object.
 * For anything else that must not be shared, pass a function that makes it.
 */
export function variable<T>(
  name: string,
  initial: T | (() => T),
  options: { scope?: VariableScope; entity?: boolean } = {},
): Variable<T> {
  if (typeof name !== 'string' || name === '') {
    throw new TypeError(`A variable needs a name, not ${describe(name)}.`);
  }
  const where = `Variable ${quote(name)}`;
  requireKnownOptions(where, options, ['scope', 'entity']);
  const { scope = 'tree' } = options;
  if (scope !== 'tree' && scope !== 'global') {
    throw new TypeError(`${where}: the scope must be "tree" or "global", not ${describe(scope)}.`);
  }
  const key = { [BRAND]: 'variable', name, scope, initial: copyPlain(initial) };
  noteInitialValue(key.initial);
  return Object.freeze(options.entity ? { ...key, entity: true } : key) as unknown as Variable<T>;
}

export function isVariable(value: unknown): value is Variable<unknown> {
  return brandOf(value) === 'variable';
}

/** Whether a function makes the variable's initial value. */
export function hasFactory(key: VariableKey): boolean {
  return typeof key.initial === 'function' && !key.isConstant;
}

export function initialValueOf(key: VariableKey): unknown {
  const { initial } = key;
  if (!hasFactory(key)) return key.isConstant ? initial : copyPlain(initial);
  const value = (initial as () => unknown)();
  noteInitialValue(value, key);
  return value;
}

export function variableName(key: VariableKey | string): string {
  if (typeof key === 'string') return key;
  if (isVariable(key)) return key.name;
  throw new TypeError(`Expected a key made by variable(), or its name, not ${describe(key)}.`);
}
