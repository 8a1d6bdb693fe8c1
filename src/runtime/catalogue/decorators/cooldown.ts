import type { AbortsOn } from '../../base-tasks/conditional';
import { Decorator } from '../../base-tasks/decorator';
import { isVariable } from '../../blackboard/variable';
import { hasPassed } from '../../common/time';
import { param } from '../../definition/param';
import { REST } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';
import { runnerOf } from '../../engine/link';
import { setTimer } from '../../engine/state/tree-flags';
import { noteTimer, openingTimeOfTag } from './cooldown-tags';

/**
 * Fails without running its child until `seconds` have passed since the end of the last run that it let through,
 * however that ended. Cooldowns of one tree with the same `tag` close together. The timer lasts for the life of the tree.
 * With `abort: 'lowerPriority'` it runs as a guard, and aborts a later branch when it opens. Its tree may sleep until then.
 */
export class Cooldown extends Decorator {
  static override readonly meta: TaskMeta = builtIn('cooldown');

  /** A cooldown that is shorter than a frame is never seen closed, so there would be no change to abort on. */
  readonly abortsOn: AbortsOn = 'success';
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

  /** The time on the tree's clock from which the child may run again. */
  get opensAt(): number {
    const tag = this.tag.value;
    return tag === '' ? this.readyAt : Math.max(this.readyAt, openingTimeOfTag(this.tree.findTasks(Cooldown), tag));
  }

  override onStart(): void {
    this.isOpen = hasPassed(this.time, this.opensAt);
  }

  override canExecute(): boolean {
    return this.isOpen && this.lastChildStatus === 'inactive';
  }

  override onEnd(): void {
    if (this.isOpen) setReadyAt(this, this.time + this.seconds.value);
  }

  override onReset(): void {
    setReadyAt(this, 0);
  }

  /** @internal A tag in a variable can change at any time, so then the watch stays polled. */
  [REST](): boolean {
    setTimer(runnerOf(this), this.opensAt);
    return !isVariable(this.taskInfo.spec.options.tag);
  }
}

function setReadyAt(cooldown: Cooldown, time: number): void {
  const before = cooldown.readyAt;
  cooldown.readyAt = time;
  const mayHaveTag = cooldown.taskInfo.spec.options.tag !== undefined || cooldown.tag.value !== '';
  if (mayHaveTag) noteTimer(cooldown.tree.findTasks(Cooldown), cooldown, time > 0 && time >= before);
}
