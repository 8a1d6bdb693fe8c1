import { Decorator } from '../../runtime/base-tasks/decorator';
import type { TaskStatus } from '../../runtime/common/status';
import { TOLERANCE } from '../../runtime/common/time';
import { param } from '../../runtime/definition/param';
import { builtIn, type TaskMeta } from '../../runtime/definition/task-class';

/** Runs its child, and then fails if more than `milliseconds` have passed, whatever the child said. The timer lasts one run. */
export class MaxTime extends Decorator {
  static override readonly meta: TaskMeta = builtIn({
    type: 'behavior3.maxTime',
    category: 'behavior3',
    description: 'Runs its child, then fails if more than the time has passed.',
  });

  milliseconds = param.required<number>({ type: 'number' });
  private deadline = 0;

  override onStart(): void {
    this.deadline = this.time + this.milliseconds.value / 1000;
  }

  override onUpdate(): TaskStatus {
    const left = this.deadline - this.time;
    this.allowSleep(Math.max(0, left));
    const status = this.runChild(0);
    return left < -TOLERANCE ? 'failure' : status;
  }
}
