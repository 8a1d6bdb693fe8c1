import { getOrMake } from './cached';

/** A key's number in a table that numbers them as they come. */
export function indexIn<Key>(indexes: Map<Key, number>, key: Key): number {
  return getOrMake(indexes, key, () => indexes.size);
}
