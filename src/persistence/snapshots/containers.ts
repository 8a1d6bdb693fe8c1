// How a container is written as an entry of the object table, and made again from one.
import { isSameList } from '../../runtime/common/lists';
import { setField } from '../../runtime/common/plain-data';
import { contentsOf, isCollection, reachOf } from '../../runtime/common/reach';
import { requireSound } from '../snapshot-error';
import { Form, formOf } from '../values/kinds';
import type { PackedObject } from './format';

/** The tag, then the contents as they are, not yet packed. */
export function entryOf(object: object): PackedObject {
  const form = formOf(object);
  if (form === Form.Set) return ['set', ...Array.from(object as Set<unknown>)];
  if (form === Form.Array && isDense(object as unknown[])) return ['array', ...(object as unknown[])];
  const contents = contentsOf(object);
  if (form === Form.TypedArray) return ['typed', (object as Uint8Array)[Symbol.toStringTag], ...contents];
  if (form === Form.Object) return [Object.getPrototypeOf(object) ? 'object' : 'bare', ...contents];
  return [form === Form.Map ? 'map' : 'sparse', ...contents];
}

function isDense(array: unknown[]): boolean {
  const keys = Object.keys(array);
  return keys.length === array.length && +(keys.at(-1) ?? -1) === keys.length - 1;
}

/** An empty one. It is undefined for an entry that only refers to something. */
export function containerFor(entry: PackedObject): object | undefined {
  const [tag, name] = entry;
  if (tag === 'array' || tag === 'sparse') return [];
  if (tag === 'object') return {};
  if (tag === 'bare') return Object.create(null);
  if (tag === 'set') return new Set();
  if (tag === 'map') return new Map();
  if (tag !== 'typed') return undefined;
  const Class = (globalThis as Record<string, unknown>)[name as string];
  requireSound(typeof Class === 'function' && 'BYTES_PER_ELEMENT' in Class);
  return new (Class as Uint8ArrayConstructor)(entry.length - 2);
}

/** Gives a container the unpacked contents of an entry, in place of those that it has. */
export function fill(object: object, [tag, ...items]: PackedObject): void {
  if (tag === 'typed') return (object as Uint8Array).set(items.slice(1) as number[]);
  if (isCollection(object)) object.clear();
  else for (const key of Object.keys(object)) Reflect.deleteProperty(object, key);
  if (Array.isArray(object)) object.length = tag === 'sparse' ? (items.splice(0, 2)[1] as number) : 0;
  items.forEach((item, at) => {
    if (tag === 'array') (object as unknown[])[at] = item;
    else if (tag === 'set') (object as Set<unknown>).add(item);
    else if (at % 2 === 1) {
      if (tag === 'map') (object as Map<unknown, unknown>).set(items[at - 1], item);
      else setField(object, items[at - 1] as string, item);
    }
  });
}

/**
 * Gives the function that undoes changes in place to the copies that some values lead to, such as those of an `onAwake`
 * that adds its agent to a list again.
 */
export function keepContents(values: readonly unknown[], isCopy: (value: unknown) => boolean): () => void {
  const objects = Array.from(reachOf(values, Infinity).keys()).filter(isCopy);
  const kept = objects.map(entryOf);
  return () => objects.forEach((object, at) => isSameList(entryOf(object), kept[at]) || fill(object, kept[at]));
}
