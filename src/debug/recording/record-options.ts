import { requireKnownOptions } from '../../runtime/common/options';
import { describe, quote } from '../../runtime/common/text';
import type { BaseTree } from '../../runtime/manager/base-tree';
import type { SpawnedTree } from '../../runtime/manager/core-manager';

/** The options of `record`. */
export interface RecordOptions {
  /** The trees to record, or a test that is asked once of each, later ones too. The default is all. */
  trees?: readonly BaseTree[] | ((tree: SpawnedTree) => boolean);
  /** The most entries to keep, for all trees together. The default is 100,000. */
  maxEntries?: number;
  /** The most ticks to keep. The default is 10,000. */
  maxTicks?: number;
  /** Names an agent in lists. The default is its `name` or `id` field, or else the tree's name and spawn number. */
  label?: (tree: SpawnedTree) => string;
  /** Measures what each task costs, for `taskStats`. Such as `() => performance.now()`. */
  clock?: () => number;
  /** Keeps what `onDrawGizmos` draws in each tick, with the places of the agent and of its picks' candidates. */
  gizmos?: boolean;
}

export const DEFAULT_MAX_ENTRIES = 100_000;

export function checkRecordOptions(options: RecordOptions): void {
  requireKnownOptions('record', options, ['trees', 'maxEntries', 'maxTicks', 'label', 'clock', 'gizmos']);
  const need = (name: keyof RecordOptions, isValid: (value: unknown) => boolean, expected: string): void => {
    if (options[name] === undefined || isValid(options[name])) return;
    throw new RangeError(`record: ${quote(name)} must be ${expected}, not ${describe(options[name])}.`);
  };
  const isFunction = (value: unknown): boolean => typeof value === 'function';
  const isLimit = (value: unknown): boolean => value === Infinity || (Number.isInteger(value) && (value as number) > 0);
  need('trees', (value) => Array.isArray(value) || isFunction(value), 'an array of trees or a function');
  need('maxEntries', isLimit, 'a whole number from 1');
  need('maxTicks', isLimit, 'a whole number from 1');
  need('label', isFunction, 'a function');
  need('clock', isFunction, 'a function');
  need('gizmos', (value) => typeof value === 'boolean', 'true or false');
}
