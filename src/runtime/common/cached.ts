interface Table<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** A table's value for a key. If it has none, one is made and added. */
export function getOrMake<Key, Value>(table: Table<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  let value = table.get(key);
  if (value === undefined) table.set(key, (value = make(key)));
  return value;
}

/** Gives a function that does `work` once for each key, and keeps the result for as long as the key lives. */
export function cached<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => getOrMake(known, key, work);
}
