import { Conditional, type AbortsOn } from '../../base-tasks/conditional';
import { isVariable } from '../../blackboard/variable';
import { hasPassed } from '../../common/time';
import { param } from '../../definition/param';
import { REST } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import { runnerOf } from '../../engine/link';
import { setTimer } from '../../engine/state/tree-flags';
import { clearTimer, COOLS_DOWN, openingTimeOf, startTimer } from './cooldown-timer';

/**
 * A cooldown as the test of a guard, so that it can abort lower priorities when it opens. Its tree may sleep until then.
 * It shares tags with plain cooldowns. The timer lasts for the life of the tree.
 */
export class CooldownGuard extends Conditional {
  static override readonly meta: TaskMeta = builtIn('cooldownGuard');

  // A cooldown that is shorter than a frame is never seen closed, so there would be no change to abort on.
  override abortsOn: AbortsOn = 'success';
  seconds = param.required<number>({ type: 'seconds' });
  tag = param('');
  /** @internal */
  readyAt = 0;
  private isOpen = false;

  static override validate({ abort, negate }: Options): string | undefined {
    return negate || abort === 'self' || abort === 'both'
      ? 'A cooldown aborts only with "lowerPriority", and takes no "negate".'
      : undefined;
  }

  /** @internal */
  get [COOLS_DOWN](): true {
    return true;
  }

  override onStart(): void {
    this.isOpen = this.onUpdate();
  }

  override onUpdate(): boolean {
    return hasPassed(this.time, openingTimeOf(this));
  }

  override onEnd(): void {
    if (this.isOpen) startTimer(this);
  }

  override onReset(): void {
    clearTimer(this);
  }

  /** @internal A tag in a variable can change at any time, so then the watch stays polled. */
  [REST](): boolean {
    setTimer(runnerOf(this), openingTimeOf(this));
    return !isVariable(this.taskInfo.spec.options.tag);
  }
}
