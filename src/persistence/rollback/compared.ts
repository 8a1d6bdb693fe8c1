// How checksums and fingerprints compare the rows of state. The types see to it that a new row is given a place here.
import type { TaskRecord } from '../../runtime/engine/state/records';
import type { TreeRecord } from '../state/table';

/** What a fingerprint calls each row. One that changes nothing that the tree does has null, and is not compared. */
export const TREE_LABELS = {
  time: 'time',
  deltaTime: null,
  owed: 'time owed',
  pace: 'interval',
  hasTicked: null,
  enabled: 'enabled',
  random: 'random stream',
  settings: 'settings',
  error: 'error',
} as const satisfies Record<keyof TreeRecord, string | null>;

export const TASK_LABELS = {
  phase: 'phase',
  result: 'result',
  verdict: 'forced result',
  child: 'current child',
  wakeAt: 'wake time',
  serviceAt: 'time of the next call',
  // These two only decide whether a hook is called. What the hook then does shows elsewhere.
  awoken: null,
  changed: null,
} as const satisfies Record<keyof TaskRecord, string | null>;

/**
 * The library's own times count to the microsecond. A tree that slept adds up the same frames in another order than
 * one that did not, which can change the last bits.
 */
export function roughly(seconds: number): number {
  // The offset keeps round numbers of seconds away from the edge between two steps. Adding 0 turns -0 into 0.
  return Math.floor(seconds * 1e6 + 0.4321) / 1e6 + 0;
}
