import { Action } from '../../base-tasks/action';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import type { TaskMeta } from '../../definition/task-class';

/** Succeeds once `seconds` have passed, so a wait of 0 succeeds at once. The time is read at the start, and lasts one run. */
export class Wait extends Action {
  static override readonly meta: TaskMeta = { type: 'wait' };
  static override readonly stateless = true;

  seconds = param.required<number>({ type: 'seconds' });

  override onStart(): void {
    this.sleep(this.seconds.value);
  }

  override onUpdate(): TaskStatus {
    return 'success';
  }
}
