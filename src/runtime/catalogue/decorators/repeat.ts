import { Decorator } from '../../base-tasks/decorator';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/**
 * Runs its child `count` times, and ends with its last result. A count of 0 succeeds at once.
 * With `endOnFailure`, a failure ends it early. The count is read at the start, and lasts one run.
 */
export class Repeat extends Decorator {
  static override readonly meta: TaskMeta = builtIn('repeat');

  count = param(Infinity, { type: 'count' });
  endOnFailure = param(false);
  private lapsLeft = 0;

  override onStart(): void {
    this.lapsLeft = this.count.value;
    if (this.lapsLeft === 0) this.interrupt('success');
  }

  override canExecute(): boolean {
    return this.lapsLeft > 0 && !(this.endOnFailure.value && this.lastChildStatus === 'failure');
  }

  override onChildExecuted(): void {
    this.lapsLeft--;
  }
}
