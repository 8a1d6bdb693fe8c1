import { BRAND, brandOf } from '../common/brand';
import { noteInitialValue } from '../common/makers';
import { copyPlain, isObject } from '../common/plain-data';
import { describe, mustBe, quote } from '../common/text';
import { choiceProblem, RULES, typeProblem, type ParamType } from './value-types';

/** `'tree'`: each agent has its own value. `'global'`: one value for all, in `manager.globals`. */
export type VariableScope = 'tree' | 'global';

/** What a variable says of itself. Each write is checked against it, but `null` and `undefined` always pass. */
export interface VariableDeclaration {
  /** As on a param. */
  readonly type?: ParamType;
  /** The least number allowed. */
  readonly min?: number;
  /** The greatest number allowed. */
  readonly max?: number;
  /** The only values allowed. */
  readonly choices?: readonly unknown[];
  /** Shown in the editor. */
  readonly description?: string;
}

/** What every variable has, whatever its type. */
export interface VariableKey extends VariableDeclaration {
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
  /** @internal Throws if the declaration does not allow the value. A key that allows anything has none. */
  checkValue?(value: unknown): void;
  /** @internal The type that its declaration implies, or else the `typeof` of its initial value. */
  readonly valueType?: string;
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
  options: VariableDeclaration & { scope?: VariableScope; entity?: boolean } = {},
): Variable<T> {
  if (typeof name !== 'string' || name === '') {
    throw new TypeError(`A variable needs a name, not ${describe(name)}.`);
  }
  const problem = optionsProblem(options);
  if (problem) throw new TypeError(`Variable ${quote(name)}: ${problem}`);
  const { scope = 'tree', type, min, max, choices } = options;
  const stated = type ?? ((min ?? max) === undefined ? choices && 'any' : 'number');
  const key = makeKey(name, initial, {
    ...options,
    scope,
    valueType: stated ?? typeof initial,
    checkValue: stated && checkValue,
  });
  if (typeof initial !== 'function') key.checkValue?.(initial);
  return key;
}

const OPTIONS = ['scope', 'entity', 'type', 'min', 'max', 'choices', 'description'];

/** It lists the options where other calls suggest the nearest, since that search would be much of what `variable` ships. */
function optionsProblem(options: VariableDeclaration & { scope?: VariableScope }): string | undefined {
  if (!isObject(options)) return `the options must be an object, not ${describe(options)}.`;
  const unknown = Object.keys(options).find((option) => !OPTIONS.includes(option));
  if (unknown !== undefined) return `there is no option ${quote(unknown)}. Use one of: ${OPTIONS.join(', ')}.`;
  const { scope = 'tree' } = options;
  return choiceProblem('scope', ['tree', 'global'], scope) ?? declarationProblem(options);
}

function checkValue(this: VariableKey, value: unknown): void {
  const problem = valueProblem(this.name, this, value);
  if (problem) throw new RangeError(`The variable ${problem}`);
}

/** For the library's own keys. It checks nothing, so that a game which makes no variable does not ship the checks. */
export function makeKey<T>(name: string, initial: T | (() => T), rest?: Partial<VariableKey>): Variable<T> {
  const key = { [BRAND]: 'variable', scope: 'tree', ...rest, name, initial: copyPlain(initial) };
  noteInitialValue(key.initial);
  return Object.freeze(key) as unknown as Variable<T>;
}

/** Says what is wrong with a declaration itself, if anything. */
export function declarationProblem(declared: VariableDeclaration): string | undefined {
  const { type = 'any', min = -Infinity, max = min, choices = [0], description = '' } = declared;
  return (
    choiceProblem('type', Object.keys(RULES), type) ??
    typeProblem('description', 'string', description) ??
    typeProblem('min', 'number', min) ??
    typeProblem('max', 'number', max) ??
    valueProblem('max', { min }, max) ??
    (Array.isArray(choices) && choices.length > 0 ? undefined : mustBe('choices', 'an array with a value', choices))
  );
}

/** Says why a declaration does not allow `value`, if it does not. */
export function valueProblem(name: string, declared: VariableDeclaration, value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  const { type, min, max, choices } = declared;
  if ((min ?? max) !== undefined) {
    if (typeof value !== 'number' || Number.isNaN(value)) return mustBe(name, 'a number', value);
    if (value < min!) return mustBe(name, `${min} or more`, value);
    if (value > max!) return mustBe(name, `${max} or less`, value);
  }
  return (type && typeProblem(name, type, value)) ?? (choices && choiceProblem(name, choices, value));
}

/** A boolean, a number or a string, if the variable holds one of those. */
export function sampleOf(key: VariableKey): unknown {
  return SAMPLES[key.valueType!];
}

const SAMPLES: Readonly<Record<string, unknown>> = { boolean: true, number: 1, seconds: 1, count: 1, string: '' };

/** Whether it can be read as a variable: it is a key, or a computed value. */
export function isVariable(value: unknown): value is Variable<unknown> {
  return brandOf(value) === 'variable';
}

/** Whether it is a variable that holds a value, and so can be written and bound. A computed value is not. */
export function isKey(value: unknown): value is Variable<unknown> {
  return typeof value === 'object' && isVariable(value);
}

/** Whether a function makes the variable's initial value. */
export function hasFactory(key: VariableKey): boolean {
  return typeof key.initial === 'function' && !key.isConstant;
}

export function initialValueOf(key: VariableKey): unknown {
  const { initial } = key;
  if (!hasFactory(key)) return key.isConstant ? initial : copyPlain(initial);
  const value = (initial as () => unknown)();
  key.checkValue?.(value);
  noteInitialValue(value, key);
  return value;
}

export function variableName(key: VariableKey | string): string {
  if (typeof key === 'string') return key;
  if (isKey(key)) return key.name;
  throw new TypeError(`Expected a key made by variable(), or its name, not ${describe(key)}.`);
}
