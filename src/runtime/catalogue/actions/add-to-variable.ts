import { Action } from '../../base-tasks/action';
import type { TaskStatus } from '../../common/status';
import { describe } from '../../common/text';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/** Adds to a number variable, and succeeds. An unset one counts as 0. */
export class AddToVariable extends Action {
  static override readonly meta: TaskMeta = builtIn('addToVariable');
  static override readonly stateless = true;

  variable = param.inOut<number>();
  amount = param(1, { type: 'number' });

  override onUpdate(): TaskStatus {
    const value = this.variable.value ?? 0;
    if (typeof value !== 'number') throw new TypeError(`Its variable holds ${describe(value)}, not a number.`);
    this.variable.value = value + this.amount.value;
    return 'success';
  }
}
