// The noises that have reached one listener, and wait for its next call. The oldest is first.
import type { Point } from './agent';
import { isPoint } from './checks';
import { copyOf } from './geometry';

/** How many wait at most, so that a tree which is never ticked does not grow for ever. */
export const MOST_WAITING = 10_000;
/** The same while the tree is paused, which may be for the rest of the game. */
export const MOST_WAITING_IN_A_PAUSE = 16;

/** Snapshots store these names. */
export interface WaitingNoise {
  readonly position: Point;
  source: unknown;
  /** When it is too old for a service that starts, on the tree's clock. */
  readonly fadesAt: number;
}

/**
 * The time is rounded to the microsecond, since the clock of a tree that slept can differ in its last bits, and a checksum
 * must not. The offset keeps round numbers of seconds away from the edge between two steps.
 */
export function createWaitingNoise(position: Point, source: unknown, fadesAt: number): WaitingNoise {
  return { position: copyOf(position), source, fadesAt: Math.floor(fadesAt * 1e6 + 0.4321) / 1e6 };
}

/** Whether what a snapshot held has all that a noise needs. */
export function isWaitingNoise(saved: Partial<WaitingNoise> | null | undefined): boolean {
  return isPoint(saved?.position) && typeof saved?.fadesAt === 'number';
}

/** Drops the oldest, as far as they had faded before `time`. The margin absorbs the rounding of a clock. */
export function dropFaded(noises: WaitingNoise[], time: number): void {
  let count = 0;
  while (count < noises.length && time - noises[count]?.fadesAt > 2e-6) count++;
  if (count > 0) noises.splice(0, count);
}
