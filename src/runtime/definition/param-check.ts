import { brandOf } from '../common/brand';
import { describe, mustBe } from '../common/text';
import { isDuration } from '../common/time';
import type { ParamField, ParamType } from './param';

type Rule = readonly [expected: string, test: (value: unknown) => boolean];

const RULES: Record<ParamType, Rule> = {
  any: ['anything', () => true],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  number: ['a number', (value) => typeof value === 'number' && !Number.isNaN(value)],
  seconds: ['a number of seconds, 0 or more', isDuration],
  count: ['a whole number, 0 or more', (value) => isDuration(value) && Math.floor(value) === value],
  string: ['a string', (value) => typeof value === 'string'],
  function: ['a function', (value) => typeof value === 'function'],
  event: ['an event or its name', (value) => typeof value === 'string' || brandOf(value) === 'event'],
};

export function typeOfParam({ value, options }: ParamField): ParamType {
  const type = typeof value;
  return options?.type ?? (type === 'boolean' || type === 'number' || type === 'string' ? type : 'any');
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

/** Says why a param cannot hold `value`, if it cannot. */
export function paramProblem(name: string, field: ParamField, value: unknown): string | undefined {
  const { options } = field;
  if (!field.required && value === field.value) return undefined;
  if (options?.choices) return choiceProblem(name, options.choices, value);
  if (options?.type) return typeProblem(name, options.type, value);
  // Only the default suggests the type, and `param<number | null>(0)` looks the same as `param(0)`.
  const problem = value === null || value === undefined ? undefined : typeProblem(name, typeOfParam(field), value);
  return problem && `${problem} If it may be, declare it with { type: 'any' }.`;
}
