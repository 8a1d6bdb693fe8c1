import { Action } from '../../base-tasks/action';
import type { TaskStatus } from '../../common/status';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta, type Options } from '../../definition/task-class';

/**
 * Succeeds once `seconds` have passed, so a wait of 0 succeeds at once. With `upTo`, the time is drawn from between
 * the two. The time is fixed at the start of each run.
 */
export class Wait extends Action {
  static override readonly meta: TaskMeta = builtIn('wait');
  static override readonly stateless = true;

  seconds = param.required<number>({ type: 'seconds' });
  upTo = param<number | undefined>(undefined, { type: 'seconds' });

  static override validate({ seconds, upTo }: Options): string | undefined {
    return typeof seconds === 'number' && typeof upTo === 'number' ? rangeProblem(seconds, upTo) : undefined;
  }

  override onStart(): void {
    const least = this.seconds.value;
    const most = this.upTo.value;
    if (most === undefined) return this.sleep(least);
    const problem = rangeProblem(least, most);
    if (problem) throw new RangeError(problem);
    this.sleep(least + this.random() * (most - least));
  }

  override onUpdate(): TaskStatus {
    return 'success';
  }
}

function rangeProblem(least: number, most: number): string | undefined {
  return least <= most && most < Infinity
    ? undefined
    : `A range must be finite and go up, not from ${least} to ${most}.`;
}
