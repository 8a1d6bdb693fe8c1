// Checks an object of options against a table that says what each may be.
import { requireKnownOptions } from '../common/options';
import { mustBe, quote, suggest } from '../common/text';
import type { ParamType } from './param';
import { choiceProblem, typeProblem } from './param-check';

/** Says what is wrong with an option's value, if anything. */
type Check = (name: string, value: unknown) => string | undefined;

/** For each option: its type, its choices, or a check of its own. Any option may be left out. */
export type OptionRules = Readonly<Record<string, ParamType | string[] | Check>>;

/** `expected` says in words what passes the test. */
export function must(expected: string, test: (value: unknown) => unknown): Check {
  return (name, value) => (test(value) ? undefined : mustBe(name, expected, value));
}

export const FINITE: Check = /* @__PURE__ */ must('a finite number', Number.isFinite);

export function optionsProblem(options: object, rules: OptionRules): string | undefined {
  for (const name in options) {
    if (!Object.hasOwn(rules, name)) return `There is no option ${quote(name)}.${suggest(name, Object.keys(rules))}`;
  }
  let problem: string | undefined;
  for (const name in rules) {
    const rule = rules[name];
    const value = (options as Record<string, unknown>)[name];
    if (value === undefined) continue;
    if (typeof rule === 'function') problem ??= rule(name, value);
    else problem ??= typeof rule === 'string' ? typeProblem(name, rule, value) : choiceProblem(name, rule, value);
  }
  return problem;
}

/** For the options of a call. `where` names that call in the error. */
export function checkOptions(
  where: string,
  options: object,
  rules: OptionRules,
  Refusal: ErrorConstructor = TypeError,
): void {
  requireKnownOptions(where, options, Object.keys(rules));
  const problem = optionsProblem(options, rules);
  if (problem) throw new Refusal(`${where}: ${problem}`);
}
