export { checkpoint, rewind, type Checkpoint, type CheckpointOptions } from './checkpoint';
export { checksum, fingerprint, firstDifference, type Difference, type Fingerprint } from './checksum';
export type { ChecksumOptions } from './options';
