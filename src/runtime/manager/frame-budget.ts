import { requireKnownOptions } from '../common/options';
import { isDuration } from '../common/time';

/**
 * Limits the work of one `update`. At least one tree ticks. The trees that are left over go first in the next frame,
 * and get all the time that they missed.
 */
export interface FrameBudget {
  /** The most trees to tick. Those that are skipped do not count. */
  maxTrees?: number;
  /** No further tree ticks once `clock` has moved on by this much. */
  maxTime?: number;
  /** Such as `() => performance.now()`. */
  clock?: () => number;
}

const KEYS = ['maxTrees', 'maxTime', 'clock'];

export function checkBudget(budget: FrameBudget): void {
  requireKnownOptions('update', budget, KEYS);
  const { maxTrees = 0, maxTime, clock } = budget;
  if (isDuration(maxTrees) && (maxTime === undefined ? !clock : isDuration(maxTime) && typeof clock === 'function'))
    return;
  throw new RangeError('update: a budget is { maxTrees }, { maxTime, clock } or both, with numbers from 0.');
}
