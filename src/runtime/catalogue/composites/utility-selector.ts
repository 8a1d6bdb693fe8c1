import { Composite } from '../../base-tasks/composite';
import { isVariable } from '../../blackboard/variable';
import type { TaskStatus } from '../../common/status';
import { hasPassed } from '../../common/time';
import { param } from '../../definition/param';
import { ARRIVE } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import { latestUtility } from '../considerations';

/** Up to this many failed children, searching their list is faster than making a table of them. */
const FEW_FAILURES = 16;

/**
 * Scores its children in every tick, and runs the best, ties going left. The old child is aborted before the new one
 * starts. A child that fails is out for the rest of this run, and when all are out it fails.
 * With a `margin`, another child takes over only if it beats the running one by more than that, or the running one is vetoed.
 * With an `interval`, it scores only that often, and whenever a child fails. That timer lasts one run.
 */
export class UtilitySelector extends Composite {
  static override readonly meta: TaskMeta = builtIn('utilitySelector');

  margin = param(0);
  interval = param(0, { type: 'seconds' });
  /** The children in the order in which they failed. The first `failures` entries are this run's, and the rest are left from earlier runs. */
  private failed: number[] = [];
  private failures = 0;
  private previousFailures = 0;
  /** The child that a conditional abort chose, or -1. */
  private forced = -1;
  /** The time until which it stays with its running child. It is 0 without an interval. */
  private scoreAt = 0;

  static override validate({ margin }: Options): string | undefined {
    return typeof margin === 'number' && margin < 0 ? '"margin" must be 0 or more.' : undefined;
  }

  override onStart(): void {
    this.previousFailures = this.failures;
    this.failures = 0;
    this.forced = -1;
    this.scoreAt = 0;
  }

  override onConditionalAbort(index: number): void {
    const known = Math.max(this.failures, this.previousFailures);
    const place = this.failed.indexOf(index);
    this.failures = place >= 0 && place < known ? place : known;
    this.forced = index;
  }

  override onUpdate(): TaskStatus {
    let index = this.forced;
    if (index < 0 && this.scoreAt > 0 && !hasPassed(this.time, this.scoreAt)) {
      for (index = this.childCount - 1; index >= 0 && !this.isChildRunning(index);) index--;
    }
    if (index < 0) index = this.#best();
    this.forced = -1;
    this.previousFailures = 0;
    for (; index >= 0; index = this.#best()) {
      const status = this.runChild(index);
      if (this.scoreAt > 0) this.allowSleep(Math.max(0, this.scoreAt - this.time));
      if (status !== 'failure') return status;
      this.failed[this.failures++] = index;
    }
    return 'failure';
  }

  /** @internal A patch may have shortened the interval. */
  [ARRIVE](): void {
    if (this.scoreAt === 0 || isVariable(this.taskInfo.spec.options.interval)) return;
    this.scoreAt = Math.min(this.scoreAt, this.time + this.interval.value);
  }

  #best(): number {
    const margin = this.margin.value;
    const interval = this.interval.value;
    this.scoreAt = interval > 0 ? this.time + interval : 0;
    const { failed, failures } = this;
    const isOut = failures > FEW_FAILURES ? new Uint8Array(this.childCount) : null;
    if (isOut) for (let place = 0; place < failures; place++) isOut[failed[place]] = 1;
    let best = -1;
    let bestScore = 0;
    for (let index = 0; index < this.childCount; index++) {
      if (isOut ? isOut[index] : failures > 0 && failed.lastIndexOf(index, failures - 1) >= 0) continue;
      latestUtility.isVetoed = false;
      let score = this.childUtility(index);
      const isFavoured = margin > 0 && this.isChildRunning(index) && !latestUtility.isVetoed;
      if (isFavoured) score += margin;
      if (best >= 0 && (isFavoured ? score < bestScore : score <= bestScore)) continue;
      best = index;
      bestScore = score;
    }
    return best;
  }
}
