// An older snapshot keeps its noises in two global variables, and each listener in it counts how many it has dealt with.
import { variable } from '../runtime/blackboard/variable';
import type { Crowd } from '../runtime/manager/crowd';
import type { Point } from './agent';
import { isPoint } from './checks';
import { forEachListener, offer } from './listeners';

/** The seconds for which such a noise waited to be heard. The list may hold older ones. */
const LASTS = 2;

/** Snapshots store these names. */
interface StoredNoise {
  /** Counts a manager's noises from 1. */
  readonly serial: number;
  /** On the manager's clock. */
  readonly time: number;
  readonly position: Point;
  readonly radius: number;
}

export const NOISES = /* @__PURE__ */ variable<StoredNoise[]>('ticktree.noises', [], { scope: 'global' });
/** One for each noise. */
const SOURCES = 'ticktree.noiseSources';

/**
 * Gives the `noises` of a loaded snapshot to the listeners that have not heard them, and empties the variables. The load
 * itself cannot, since the game may put its agents in place only afterwards.
 */
export function handOutStored(crowd: Crowd, noises: unknown): void {
  if (!Array.isArray(noises) || noises.length === 0) return;
  const { globals, scheduler } = crowd;
  const sources = globals.get(SOURCES) as unknown[] | undefined;
  globals.set(NOISES, []);
  globals.set(SOURCES, []);
  noises.forEach((stored: StoredNoise | null, index) => {
    if (!stored || !isPoint(stored.position) || !(stored.radius >= 0)) return;
    const noise = { ...stored, source: sources?.[index] ?? null };
    forEachListener(scheduler.roster.members, (listener) => {
      const step = Math.max(scheduler.frameDelta, listener.deltaTime);
      if (scheduler.frameClock - stored.time <= LASTS + step) offer(listener, noise);
    });
  });
}
