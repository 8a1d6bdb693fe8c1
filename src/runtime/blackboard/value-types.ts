// The types that a param or a variable can state, and the tests for them.
import { brandOf } from '../common/brand';
import { describe, mustBe } from '../common/text';
import { isDuration } from '../common/time';

/** What a param or a variable holds. `seconds` is a number from 0, and `count` a whole one; both may be `Infinity`. */
export type ParamType = 'any' | 'boolean' | 'number' | 'seconds' | 'count' | 'string' | 'function' | 'event';

type Rule = readonly [expected: string, test: (value: unknown) => boolean];

export const RULES: Record<ParamType, Rule> = {
  any: ['anything', () => true],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  number: ['a number', (value) => typeof value === 'number' && !Number.isNaN(value)],
  seconds: ['a number of seconds, 0 or more', isDuration],
  count: ['a whole number, 0 or more', (value) => isDuration(value) && Math.floor(value) === value],
  string: ['a string', (value) => typeof value === 'string'],
  function: ['a function', (value) => typeof value === 'function'],
  event: ['an event or its name', (value) => typeof value === 'string' || brandOf(value) === 'event'],
};

/** The type that a default or an initial value suggests. */
export function typeOfValue(value: unknown): ParamType {
  const type = typeof value;
  return type === 'boolean' || type === 'number' || type === 'string' ? type : 'any';
}

/** Says why `value` is not of `type`, if it is not. */
export function typeProblem(name: string, type: ParamType, value: unknown): string | undefined {
  const [expected, test] = RULES[type];
  return test(value) ? undefined : mustBe(name, expected, value);
}

export function choiceProblem(name: string, choices: readonly unknown[], value: unknown): string | undefined {
  if (choices.includes(value)) return undefined;
  return mustBe(name, `one of ${choices.map(describe).join(', ')}`, value);
}
