// Hashes values with 32-bit integer arithmetic alone, so that every JavaScript engine agrees.
import { brandOf } from '../../runtime/common/brand';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import { DataKind, dataKindOf } from './data-kind';

const HAS_NAMES = Symbol('has names');
const bytes = new DataView(new ArrayBuffer(8));

/** One round of MurmurHash3. */
export function mix(hash: number, word: number): number {
  word = Math.imul(word, 0xcc9e2d51);
  hash ^= Math.imul((word << 15) | (word >>> 17), 0x1b873593);
  return (Math.imul((hash << 13) | (hash >>> 19), 5) + 0xe6546b64) | 0;
}

export function mixText(hash: number, text: string): number {
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return mix(hash, text.length);
}

function mixNumber(hash: number, number: number): number {
  // Engines differ in the bits that they give NaN.
  if (Number.isNaN(number)) return mixText(hash, 'NaN');
  bytes.setFloat64(0, number);
  return mix(mix(hash, bytes.getInt32(0)), bytes.getInt32(4));
}

/** What stands for an object of the game in a hash, or undefined for any other object. */
export type StandIn = (object: object) => unknown;

/** Hashes a value with all the data that it leads to. An object that is reached again counts as its number. */
export function hashOf(root: unknown, standInFor: StandIn): number {
  if (typeof root !== 'object' || root === null) return mixPrimitive(0, root);
  const numbers = new Map<object, number>();
  // A queue, so that depth is no problem.
  const queue: unknown[] = [root];
  let hash = 0;
  for (let next = 0; next < queue.length; next++) {
    const value = queue[next];
    if (typeof value !== 'object' || value === null) hash = mixPrimitive(hash, value);
    else if (numbers.has(value)) hash = mix(mix(hash, -1), numbers.get(value)!);
    else {
      numbers.set(value, numbers.size);
      const before = queue.length;
      hash = mix(mix(hash, addContents(queue, value, standInFor)), queue.length - before);
    }
  }
  return hash;
}

function mixPrimitive(hash: number, value: unknown): number {
  if (typeof value === 'number') return mixNumber(hash, value);
  if (typeof value === 'string') return mixText(mix(hash, 1), value);
  if (typeof value === 'boolean') return mix(hash, value ? 2 : 3);
  if (value === undefined || value === null) return mix(hash, value === null ? 4 : 5);
  // The text of a function differs from one build to the next.
  return mixText(mixText(hash, typeof value), typeof value === 'bigint' ? String(value) : '');
}

function addContents(queue: unknown[], object: object, standInFor: StandIn): DataKind {
  const standIn = standInFor(object) ?? nameOfOurs(object);
  const kind = standIn === undefined ? dataKindOf(object) : DataKind.Other;
  if (kind === DataKind.Map || kind === DataKind.Set) {
    (object as Map<unknown, unknown>).forEach((value, key) => queue.push(key, value));
  } else if (kind === DataKind.Array || kind === DataKind.Object) {
    const names = Object.keys(object);
    const { length } = object as unknown[];
    // The elements of an array that has no holes and no other fields need no names.
    if (kind === DataKind.Array && names.length === length && (length === 0 || names[length - 1] === `${length - 1}`)) {
      for (const element of object as unknown[]) queue.push(element);
      return kind;
    }
    if (kind === DataKind.Array) queue.push(HAS_NAMES, length);
    for (const name of names.sort()) queue.push(name, (object as Record<string, unknown>)[name]);
  } else queue.push(standIn);
  return kind;
}

function nameOfOurs(object: object): unknown {
  const brand = brandOf(object);
  if (brand === 'tree') return (object as BaseTree)[RUNNER].serial;
  return brand === 'definition' || brand === 'variable' || brand === 'event'
    ? (object as { name: string }).name
    : undefined;
}
