/** Something cannot be saved, or a snapshot cannot be restored. Nothing has changed. */
export class SnapshotError extends Error {
  override readonly name = 'SnapshotError';
}

export function refuse(message: string): never {
  throw new SnapshotError(message);
}

/** For the checks of a snapshot that is being read. The reader turns the error into a `SnapshotError`. */
export function requireSound(isSound: unknown): asserts isSound {
  if (!isSound) throw new RangeError('It is damaged.');
}
