import { Action } from '../../runtime/base-tasks/action';
import type { TaskStatus } from '../../runtime/common/status';
import { TOLERANCE } from '../../runtime/common/time';
import { param } from '../../runtime/definition/param';
import { builtIn, type TaskMeta } from '../../runtime/definition/task-class';

/** Succeeds once more than `milliseconds` have passed, so even a wait of 0 takes a tick. The timer lasts one run. */
export class Wait extends Action {
  static override readonly meta: TaskMeta = builtIn({
    type: 'behavior3.wait',
    category: 'behavior3',
    description: 'Succeeds once more than the time has passed.',
  });

  milliseconds = param(0);
  private deadline = 0;

  override onStart(): void {
    this.deadline = this.time + this.milliseconds.value / 1000;
  }

  override onUpdate(): TaskStatus {
    const left = this.deadline - this.time;
    if (left < -TOLERANCE) return 'success';
    if (left > TOLERANCE) this.sleep(left);
    return 'running';
  }
}
