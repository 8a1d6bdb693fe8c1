import { choiceProblem, typeOfValue, typeProblem } from '../blackboard/value-types';
import type { ParamField, ParamType } from './param';

export { choiceProblem, typeProblem };

export function typeOfParam({ value, options }: ParamField): ParamType {
  return options?.type ?? typeOfValue(value);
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
