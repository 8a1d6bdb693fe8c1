import { Decorator } from '../../base-tasks/decorator';
import { hasPassed } from '../../common/time';
import { param } from '../../definition/param';
import { builtIn, type TaskMeta } from '../../definition/task-class';
import { clearTimer, COOLS_DOWN, openingTimeOf, startTimer } from './cooldown-timer';

/**
 * Fails without running its child until `seconds` have passed since the end of the last run that it let through,
 * however that ended. Cooldowns of one tree with the same `tag` close together. The timer lasts for the life of the tree.
 */
export class Cooldown extends Decorator {
  static override readonly meta: TaskMeta = builtIn('cooldown');

  seconds = param.required<number>({ type: 'seconds' });
  tag = param('');
  /** @internal */
  readyAt = 0;
  private isOpen = false;

  /** The time on the tree's clock from which the child may run again. */
  get opensAt(): number {
    return openingTimeOf(this);
  }

  /** @internal */
  get [COOLS_DOWN](): true {
    return true;
  }

  override onStart(): void {
    this.isOpen = hasPassed(this.time, this.opensAt);
  }

  override canExecute(): boolean {
    return this.isOpen && this.lastChildStatus === 'inactive';
  }

  override onEnd(): void {
    if (this.isOpen) startTimer(this);
  }

  override onReset(): void {
    clearTimer(this);
  }
}
