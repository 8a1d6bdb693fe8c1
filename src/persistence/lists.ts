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

/** Sorts entries whose names all differ, in place. For speed, a short list does without the built-in sort, which allocates. */
export function sortByName<Entry extends readonly [string, ...unknown[]]>(entries: Entry[]): Entry[] {
  if (entries.length > 16) return entries.sort((first, second) => (first[0] < second[0] ? -1 : 1));
  for (let next = 1; next < entries.length; next++) {
    const entry = entries[next];
    let at = next;
    for (; at > 0 && entry[0] < entries[at - 1][0]; at--) entries[at] = entries[at - 1];
    entries[at] = entry;
  }
  return entries;
}

/** For speed, it makes no list of the keys. */
export function isEmpty(object: object): boolean {
  for (const _ in object) return false;
  return true;
}
