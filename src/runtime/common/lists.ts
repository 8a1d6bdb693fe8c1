import { getOrMake } from './cached';

export function unique<Item>(items: readonly Item[]): Item[] {
  return Array.from(new Set(items));
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) getOrMake(groups, keyOf(item), (): Item[] => []).push(item);
  return groups;
}

export function isSameList(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((item, at) => Object.is(item, second[at]));
}

/** Sorts entries whose names all differ, in place.  */
export function sortByName<Entry extends readonly [string, ...unknown[]]>(entries: Entry[]): Entry[] {
  return entries.sort((first, second) => (first[0] < second[0] ? -1 : 1));
}

/** For speed, it makes no list of the keys. */
export function isEmpty(object: object): boolean {
  for (const _ in object) return false;
  return true;
}

/** Adds 1 to a key's count, and returns that. */
export function countUp<Key>(counts: Map<Key, number>, key: Key): number {
  return counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
}

/** A copy without the fields that are `undefined`. */
export function withoutUndefined(object: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));
}
