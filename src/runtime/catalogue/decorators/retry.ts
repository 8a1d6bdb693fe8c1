import { Decorator } from '../../base-tasks/decorator';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/** Runs its child until it succeeds, `attempts` times at most, and fails if it never does. The count lasts one run. */
export class Retry extends Decorator {
  static override readonly meta: TaskMeta = builtIn('retry');

  attempts = param.required<number>({ type: 'count' });
  private attemptsLeft = 0;

  override onStart(): void {
    this.attemptsLeft = this.attempts.value;
  }

  override canExecute(): boolean {
    return this.attemptsLeft > 0 && this.lastChildStatus !== 'success';
  }

  override onChildExecuted(): void {
    this.attemptsLeft--;
  }
}
