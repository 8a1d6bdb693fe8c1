export function unique<Item>(items: readonly Item[]): Item[] {
  return Array.from(new Set(items));
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export function isSameList(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((item, at) => Object.is(item, second[at]));
}

/** For sorting entries whose names all differ. */
export function byName(first: readonly [string, ...unknown[]], second: readonly [string, ...unknown[]]): number {
  return first[0] < second[0] ? -1 : 1;
}

/** For speed, it makes no list of the keys. */
export function isEmpty(object: object): boolean {
  for (const _ in object) return false;
  return true;
}
