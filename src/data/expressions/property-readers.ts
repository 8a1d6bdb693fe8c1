import { hold } from './register';

type Reader = (holder: Record<string | number, unknown>, key: string | number) => unknown;

/** For a key that is worked out, and for the names that come too late for a reader of their own. */
export const readAnyProperty: Reader = (holder, key) => hold(holder[key]);

// These are alike on purpose. An engine learns at each `holder[key]` in the source which name it reads. With one name it
// reads the field directly. With several it has to search, and copies a fraction to the heap.
const UNUSED: Reader[] = [
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
  (holder, key) => hold(holder[key]),
];
const readers = new Map<string, Reader>();

/** The function that reads a property of this name. */
export function readerOf(name: string): Reader {
  if (!readers.has(name) && UNUSED.length > 0) readers.set(name, UNUSED.pop()!);
  return readers.get(name) ?? readAnyProperty;
}
