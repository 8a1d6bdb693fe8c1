import type { ComputedFor, Input, Varying } from '../../base-tasks/computed';
import { isVariable, type Readable, type VariableKey, type Writable } from '../../blackboard/variable';
import { isRecord } from '../../common/plain-data';
import type { TaskResult } from '../../common/status';
import { describe, suggest } from '../../common/text';
import { must, optionsProblem, type OptionRules } from '../../definition/option-check';
import { typeProblem } from '../../definition/param-check';
import { OPERATORS, type CompareOperator } from '../conditionals/compare';
import { storeProblem, type EventTest } from '../event-arguments';
import type { TreeFunction } from '../function-leaves';

/**
 * A way from one state to another. It is taken once all that it has of `on`, `where`, `when`, `after` and `result` hold.
 * With none of them, it is taken when the state ends.
 */
export interface Transition<Agent = unknown, World = unknown> {
  /** The name of a state, or of several. Without it, any state. */
  readonly from?: string | readonly string[];
  readonly to: string;
  /** An event, or its name. */
  readonly on?: { readonly name: string } | string;
  /** A test of the event's arguments. State their types on the function: `([damage]: [number]) => damage > 9`. */
  readonly where?: ArgumentsTest<Agent, World>['test'] | ComputedFor<unknown, Agent, World>;
  /** A variable for each argument of the event, or only for the first. They are set between the two states. */
  readonly store?: VariableKey | readonly (VariableKey | null)[];
  /** A function, a boolean or entity variable, or a comparison such as `[health, '<', 30]`. */
  readonly when?:
    | TreeFunction<Agent, unknown, World>
    | Readable<boolean>
    | Writable<null>
    | Writable<undefined>
    | readonly [left: Varying<unknown, Agent, World>, operator: CompareOperator, right: unknown];
  /** The least number of seconds since the state was entered. */
  readonly after?: Input<number, Agent, World>;
  /** How the state ended. */
  readonly result?: TaskResult;
}

/** It is a method so that a function may state narrower arguments than `unknown[]`. */
interface ArgumentsTest<Agent, World> {
  test(...args: Parameters<EventTest<readonly unknown[], Agent, World>>): unknown;
}

const FIELDS: OptionRules = {
  from: 'any',
  to: 'any',
  on: 'event',
  where: 'function',
  store: (_, store) => storeProblem([store].flat()),
  when: must(
    'a function, a variable or [variable, operator, value]',
    (when) =>
      typeof when === 'function' ||
      isVariable(when) ||
      (Array.isArray(when) && when.length === 3 && isVariable(when[0]) && OPERATORS.includes(when[1])),
  ),
  after: (name, after) => (isVariable(after) ? undefined : typeProblem(name, 'seconds', after)),
  result: ['success', 'failure'],
};

/** Says what is wrong with a transition among the states that have these names, if anything is. */
export function transitionProblem(transition: unknown, names: ReadonlySet<string>): string | undefined {
  if (!isRecord(transition)) return `It must be an object, not ${describe(transition)}.`;
  const { from = [], to, on, where, store, result } = transition;
  const problem = optionsProblem(transition, FIELDS);
  if (problem) return problem;
  if (to === undefined) return '"to" is required.';
  for (const name of [to as unknown].concat(from)) {
    if (!names.has(name as string))
      return `There is no state ${describe(name)}.${suggest(typeof name === 'string' ? name : '', names)}`;
  }
  if (on ? result : where || store)
    return on ? 'It cannot have both "on" and "result".' : '"where" and "store" need "on".';
  return undefined;
}
