import { Conditional, hasPassed, param } from 'ticktree';

/** A cooldown: succeeds, then fails until `seconds` have passed. The timer lasts until the tree is reset. */
export class AtMostEvery extends Conditional {
  seconds = param.required<number>();

  // The answer turns to failure right after every success. By default that change would abort other branches too.
  override readonly abortsOn = 'success';

  // Every use of the task, in every agent, is an instance of its own, so no two share this timer.
  private readyAt = 0;

  override onUpdate(): boolean {
    if (!hasPassed(this.time, this.readyAt)) return false;
    this.readyAt = this.time + this.seconds.value;
    return true;
  }

  override onReset(): void {
    this.readyAt = 0;
  }
}
