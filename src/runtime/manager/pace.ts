/** The update interval of one tree. */
export class Pace {
  /** The time that the tree must be owed before its next tick. */
  wait = 0;

  constructor(readonly interval: number) {}

  /** A staggered tree makes up for being late, or one long frame would bring the whole crowd into step. */
  ticked(deltaTime: number, isStaggered: boolean): void {
    const late = isStaggered ? Math.max(0, deltaTime - this.wait) : 0;
    this.wait = this.interval - (late % this.interval);
  }
}
