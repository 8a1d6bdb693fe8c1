import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { brandOf } from '../../runtime/common/brand';
import type { SnapshotOptions } from '../snapshots/options';

/** The options of `checksum` and `fingerprint`. */
export interface ChecksumOptions extends Pick<SnapshotOptions, 'encode'> {
  /** Squads that count even while no tree is in them. */
  squads?: readonly Blackboard[];
}

export const NO_SQUADS: readonly Blackboard[] = [];

export function squadsIn(where: string, { squads = NO_SQUADS }: ChecksumOptions): readonly Blackboard[] {
  if (Array.isArray(squads) && squads.every(isBlackboard)) return squads;
  throw new TypeError(`${where}: "squads" must be an array of blackboards.`);
}

function isBlackboard(value: unknown): boolean {
  return brandOf(value) === 'blackboard';
}
