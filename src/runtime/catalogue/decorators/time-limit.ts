import { Decorator } from '../../base-tasks/decorator';
import type { TaskStatus } from '../../common/status';
import { hasPassed } from '../../common/time';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';

/** Aborts its running child and fails once `seconds` have passed. The time is read at the start, and lasts one run. */
export class TimeLimit extends Decorator {
  static override readonly meta: TaskMeta = builtIn('timeLimit');

  seconds = param.required<number>({ type: 'seconds' });
  private deadline = 0;

  override onStart(): void {
    this.deadline = this.time + this.seconds.value;
  }

  override onUpdate(): TaskStatus {
    if (this.isChildRunning(0) && hasPassed(this.time, this.deadline)) return 'failure';
    this.allowSleep(Math.max(0, this.deadline - this.time));
    return this.runChild(0);
  }
}
