// Finds the objects that a value leads to. These may be the game's own, so no getter is called.
import { brandOf } from './brand';
import { isObject, isPlainObject } from './plain-data';

/** The keys that lead from a value to an object inside it. In a map or a set, the key is a member's position. */
export type Path = readonly string[];

/** A value may lead to the whole world, and the search must not cost as much as that. */
const MAX_STEPS = 5000;
const MAX_DEPTH = 8;

/** The objects that a value leads to, itself included, each with the shortest path to it. */
export interface Reach extends Map<object, Path> {
  /** True if some objects were too many or too deep to look through. */
  isPartial?: boolean;
}

/** It does not look inside definitions, trees, tasks and blackboards. `steps` are allowed on top of the usual limit. */
export function reachOf(root: unknown, steps: number = 0): Reach {
  const reach: Reach = new Map();
  if (isObject(root)) reach.set(root, []);
  steps += MAX_STEPS;
  reach.forEach((path, object) => {
    if (ArrayBuffer.isView(object) || (brandOf(object) && !isPlainObject(object) && brandOf(object) !== 'param'))
      return;
    const size = Array.isArray(object) ? object.length : isCollection(object) ? object.size : 0;
    if (path.length >= MAX_DEPTH || size > steps || steps < 0) return void (reach.isPartial = true);
    const members = indexed(object);
    for (const key of Object.keys(members)) {
      const member = memberOf(members, key);
      steps--;
      if (isObject(member) && !reach.has(member)) reach.set(member, [...path, key]);
    }
  });
  return reach;
}

export function follow(root: unknown, path: Path): unknown {
  return path.reduce((at, key) => (isObject(at) ? memberOf(indexed(at), key) : undefined), root);
}

/** A map or a set, of any realm. */
export function isCollection(object: object): object is Map<unknown, unknown> | Set<unknown> {
  const tag = (object as Map<unknown, unknown>)[Symbol.toStringTag];
  return tag === 'Map' || tag === 'Set';
}

/** An object's own data, one level deep: the elements of a typed array, or else keys and values in turn, a collection's entries first. */
export function contentsOf(object: object): unknown[] {
  if (ArrayBuffer.isView(object)) return Array.from(object as Uint8Array);
  const contents: unknown[] = Array.isArray(object) ? ['length', object.length] : [];
  if (isCollection(object)) object.forEach((value, key) => contents.push(key, value));
  for (const key of Object.keys(object)) contents.push(key, memberOf(object, key));
  return contents;
}

function indexed(object: object): object {
  return isCollection(object) ? { ...object, ...Array.from(object.values()) } : object;
}

/** The value of an own data property. It calls no getter. */
export function memberOf(object: object, key: PropertyKey): unknown {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}
