import { Decorator } from '../../base-tasks/decorator';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/**
 * Lets its child start `count` times, and fails from then on. Aborted runs count too. With `onlySuccesses`, only the runs
 * that succeed do. The count lasts for the life of the tree.
 */
export class Limit extends Decorator {
  static override readonly meta: TaskMeta = builtIn('limit');

  count = param.required<number>({ type: 'count' });
  onlySuccesses = param(false);
  private starts = 0;

  override canExecute(): boolean {
    return this.lastChildStatus === 'inactive' && this.starts < this.count.value;
  }

  override onChildStarted(): void {
    if (!this.onlySuccesses.value) this.starts++;
  }

  override onChildExecuted(status: TaskStatus): void {
    if (this.onlySuccesses.value && status === 'success') this.starts++;
  }

  override onReset(): void {
    this.starts = 0;
  }
}
