/** The update interval of one tree. */
export interface Pace {
  readonly interval: number;
  /** The time that the tree must be owed before its next tick. */
  wait: number;
}
