import { isUnset, NUMBER, register } from './register';

type Key = string | number;
type Holder = Record<Key, unknown> | null | undefined;
/** Gives what a closure returns for a property's value, if that is NaN or not a number. */
export type Vet = (value: unknown, holder: unknown, key: Key) => unknown;
type Maker = (name: string, vet: Vet) => (holder: Holder) => unknown;

/** Turns the value of a property into what a closure returns. */
export function settle(value: unknown, holder: unknown, key: Key, vet: Vet): unknown {
  if (typeof value !== 'number') return typeof value === 'object' ? value : vet(value, holder, key);
  register.value = value;
  return Number.isNaN(value) ? vet(NaN, holder, key) : NUMBER;
}

// These are alike on purpose. An engine learns at each `holder[name]` in the source which name it reads. With one name it
// reads the field directly. With several it has to search, and copies a fraction to the heap.
const MAKERS: readonly Maker[] = [
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
  (name, vet) => (holder) => (isUnset(holder) ? undefined : settle(holder[name], holder, name, vet)),
];
/** The names that have a maker to themselves, by their place. All later ones share the last. */
const names: string[] = [];

/** A closure that reads a property of its first argument. */
export function readerOf(text: string, vet: Vet): (holder: unknown) => unknown {
  // An engine keeps one copy of each property's name, and a reader is only quick when it is given that copy.
  const [name] = Object.keys({ [text]: true });
  if (!names.includes(name) && names.length < MAKERS.length - 1) names.push(name);
  return MAKERS.at(names.indexOf(name))!(name, vet) as (holder: unknown) => unknown;
}
