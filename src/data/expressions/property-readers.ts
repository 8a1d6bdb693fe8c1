import { isUnset, NUMBER, register } from './register';

type Key = string | number;
type Holder = Record<Key, unknown> | null | undefined;
/** Gives what a closure returns for a property's value, if that is NaN or not a number. */
export type Vet = (value: unknown, holder: unknown, key: Key) => unknown;
type Maker = (name: string, vet: Vet) => (holder: Holder) => unknown;

/** Turns the value of a property into what a closure returns. */
export function settle(value: unknown, holder: unknown, key: Key, vet: Vet): unknown {
  if (typeof value !== 'number' || Number.isNaN(value)) return vet(value, holder, key);
  register.value = value;
  return NUMBER;
}

const SHARED: Maker = (name, vet) => (holder) =>
  isUnset(holder) ? undefined : settle(holder[name], holder, name, vet);

// These all do what `SHARED` does, and are alike on purpose. An engine learns at each `holder[name]` in the source which
// name it reads. With one name it reads the field directly. With several it has to search, and copies a fraction to the
// heap. So does a call that is not inlined, which is why `settle` is written out. So is `isUnset`, to be short.
// prettier-ignore
const UNUSED: Maker[] = [
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
  (name, vet) => (holder) => { if (holder === null || holder === undefined) return undefined; const value = holder[name]; if (typeof value !== 'number' || value !== value) return vet(value, holder, name); register.value = value; return NUMBER; },
];
/** The names that have a maker to themselves. */
const makers = new Map<string, Maker>();

/** A closure that reads a property of its first argument. Only a hot expression may take one of the makers for a name. */
export function readerOf(text: string, vet: Vet, isHot: boolean): (holder: unknown) => unknown {
  // An engine keeps one copy of each property's name, and a reader is only quick when it is given that copy.
  const [name] = Object.keys({ [text]: true });
  if (isHot && !makers.has(name) && UNUSED.length > 0) makers.set(name, UNUSED.pop()!);
  return (makers.get(name) ?? SHARED)(name, vet) as (holder: unknown) => unknown;
}
