// Rebuilds a snapshot's table of objects, and unpacks values against it.
import { event } from '../../runtime/blackboard/event';
import { brandOf } from '../../runtime/common/brand';
import { getOrMake } from '../../runtime/common/cached';
import { NOTES } from '../../runtime/common/makers';
import { isObject, SPECIAL_NUMBERS } from '../../runtime/common/plain-data';
import { follow } from '../../runtime/common/reach';
import { describe } from '../../runtime/common/text';
import { refuse, requireSound } from '../snapshot-error';
import { optionsOf } from '../state/summary';
import { isSame } from '../values/kinds';
import { containerFor, fill } from './containers';
import { findDefinition, namesOf, withHeld, type Definitions } from './definitions';
import type { ObjectTable, Packed, PackedObject } from './format';
import { restoreInstances, type Instance, type Instances } from './instances';
import type { DecodeOptions } from './options';

/** What a snapshot's objects may refer to. */
export interface Surroundings extends Pick<DecodeOptions, 'decode'> {
  readonly definitions: Definitions;
  /** The trees that it is restored into, in its own order. */
  readonly trees?: readonly object[];
  /** The values of the shared variables, by name. */
  readonly shared?: object;
  readonly world?: unknown;
}

export interface Unpacker {
  readonly instances: Instances;
  /** Whether it is one of the containers that were made from the table. */
  isCopy(this: void, value: unknown): boolean;
  /** Whether it is a copy of what was, or may have been, a constant or a shared value, and the original was not found again. */
  isStray(this: void, value: unknown): boolean;
  unpack(this: void, packed: unknown): unknown;
}

export function createUnpacker(table: ObjectTable, around: Surroundings): Unpacker {
  const { objects: entries, origins = [] } = table;
  const copies = new Set<unknown>();
  const isCopy = (value: unknown): boolean => copies.has(value);
  let objects: unknown[] = [];
  const copiesAt = (indexes: readonly number[] = []): object[] =>
    indexes.map((index) => objects[index] as object).filter(isCopy);

  const unpack = (packed: unknown): unknown => {
    if (!isObject(packed)) return packed;
    const [tag, digits] = packed as Packed & object;
    if (typeof tag === 'number' && tag in objects) return objects[tag];
    if (tag === 'undefined') return undefined;
    if (tag === 'bigint') return BigInt(digits!);
    requireSound(SPECIAL_NUMBERS.includes(tag as string));
    return Number(tag);
  };

  /** The entries that stand for an object which is there already. */
  const found = new Map<number, unknown>();
  /** Makes all the other objects. All are made before any is filled, since they may form cycles. */
  const build = (): Instances => {
    copies.clear();
    objects = entries.map(
      (entry, index) =>
        (!found.has(index) && containerFor(entry)) || getOrMake(found, index, () => referredBy(entry, around)),
    );
    objects.forEach((object, index) => {
      if (found.has(index)) return;
      copies.add(object);
      fill(object as object, entries[index].map(unpack) as PackedObject);
    });
    // What `decode` gives may be a definition too.
    const decoded = objects.filter((each) => brandOf(each) === 'definition') as Definitions;
    const instances = (table.instances ?? []).flatMap(([index, saved]) =>
      copiesAt([index]).map((object): Instance => [object, saved]),
    );
    return restoreInstances(instances, withHeld(around.definitions.concat(decoded)));
  };
  let instances = build();

  // A copy gives way to its original, if that is still where it was and has the same contents.
  const referenceCount = found.size;
  for (const [index, [name, ...path]] of origins) {
    const roots = name === null ? [around.shared] : namesOf(withHeld(around.definitions)).get(name)?.map(optionsOf);
    const original = roots?.map((root) => follow(root, path)).find((each) => isSame(objects[index], each));
    if (original) found.set(index, original);
  }
  if (found.size > referenceCount) instances = build();

  for (const object of copiesAt(table.made)) NOTES.makers.set(object, 'library');
  copiesAt(table.frozen).forEach(Object.freeze);
  const strays = table.hasAllOrigins ? new Set(copiesAt(origins.map(([index]) => index))) : copies;
  return { instances, isCopy, isStray: (value) => strays.has(value), unpack };
}

function referredBy([tag, first, second, third]: PackedObject, around: Surroundings): unknown {
  if (tag === 'encoded') return decode(first, second as PackedObject[], around);
  if (tag === 'definition')
    return findDefinition(around.definitions, first as string, second as string, third as string);
  if (tag === 'event') return event(first as string);
  if (tag === 'world') return around.world;
  requireSound(tag === 'tree' && (first === null || typeof first === 'number'));
  return around.trees?.[first as number] ?? null;
}

function decode(packed: unknown, objects: PackedObject[], around: Surroundings): unknown {
  const saved = isObject(packed) ? createUnpacker({ objects }, { definitions: [] }).unpack(packed) : packed;
  if (!around.decode) refuse('The snapshot needs the decode option.');
  const value = around.decode(saved);
  if (value === undefined) refuse(`The decode option gave nothing for ${describe(saved)}. Return null if it is gone.`);
  return value;
}
