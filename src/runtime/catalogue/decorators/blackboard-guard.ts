import { Conditional } from '../../base-tasks/conditional';
import { isVariable } from '../../blackboard/variable';
import { describe, mustBe } from '../../common/text';
import { param } from '../../definition/param';
import { ARRIVE, HOLDINGS, MISTAKE, type Arrival, type Holdings } from '../../definition/private-hooks';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';
import { comparisonMistake, holds, OPERATORS, type CompareOperator } from '../conditionals/compare';

/** What a blackboard guard asks of its variable. */
export type VariableTest = 'isSet' | 'isNotSet' | CompareOperator;

/**
 * The test of a guard that observes a variable in place of polling. With `restartOnChange`, a new value that
 * passes too starts the branch again.
 */
export class BlackboardGuard extends Conditional {
  static override readonly meta: TaskMeta = builtIn('blackboardGuard');
  static override readonly polled = false;

  variable = param.required<unknown>();
  test = param<VariableTest>('isSet', { choices: ['isSet', 'isNotSet', ...OPERATORS] });
  value = param<unknown>(undefined);
  restartOnChange = param(false);
  private seen: unknown = undefined;

  static override validate({ variable, test, value, restartOnChange, abort = 'none' }: Options): string | undefined {
    if (!isVariable(variable)) return mustBe('variable', 'a key made by variable()', variable);
    if (value === undefined && /^[<>]/.test(test as string)) return `${describe(test)} needs a value.`;
    return restartOnChange && abort === 'none' ? '"restartOnChange" needs an abort type, such as "self".' : undefined;
  }

  /** @internal */
  static [MISTAKE]({ variable, test, value }: Options): string | undefined {
    return comparisonMistake(variable, test, value);
  }

  /** @internal */
  [HOLDINGS](holdings: Holdings): void {
    this.seen = holdings.ofVariable(this.taskInfo.spec.options.variable, this.seen);
  }

  /** @internal A value that has only been copied is no change, and must not restart the branch. */
  [ARRIVE](arrival: Arrival): void {
    const current = this.variable.value;
    if (arrival.isStray(this.seen) && arrival.isSame(this.seen, current)) this.seen = current;
  }

  override onUpdate(): boolean {
    const current = this.variable.value;
    const test = this.test.value;
    if (this.restartOnChange.value) {
      this.abortsOn = Object.is(current, this.seen) ? 'change' : 'open';
      this.seen = current;
    }
    if (test !== 'isSet' && test !== 'isNotSet') return holds(current, test, this.value.value);
    return (current !== null && current !== undefined) === (test === 'isSet');
  }
}
