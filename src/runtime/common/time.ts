import { describe } from './text';

/** Absorbs rounding, so that ten ticks of 0.1 are one second. */
export const TOLERANCE = 1e-6;

/**
 * Each frame that is added to a clock is rounded, mostly the same way. Below this many seconds those errors stay far
 * under the tolerance. Above it they would add up to more, so clocks are then kept in a way that does not add them up.
 */
export const LONG_TIME = 2048;

/** Whether `elapsed` has reached `duration`, by the same rule as the built-in timers. */
export function hasPassed(elapsed: number, duration: number): boolean {
  return elapsed >= duration - TOLERANCE;
}

/** Zero or more, infinity included. */
export function isDuration(value: unknown): value is number {
  return typeof value === 'number' && value >= 0;
}

export function requireSeconds(where: string, seconds: number): number {
  if (isDuration(seconds)) return seconds;
  throw new RangeError(`${where} takes a number of seconds, 0 or more, not ${describe(seconds)}.`);
}

export function requireFiniteSeconds(where: string, seconds: number): void {
  if (isDuration(seconds) && seconds < Infinity) return;
  throw new RangeError(`${where} takes a finite number of seconds, 0 or more, not ${describe(seconds)}.`);
}
