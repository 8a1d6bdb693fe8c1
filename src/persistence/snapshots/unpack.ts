// Rebuilds a snapshot's table of objects, and unpacks values against it.
import { event } from '../../runtime/blackboard/event';
import { brandOf } from '../../runtime/common/brand';
import { NOTES } from '../../runtime/common/makers';
import { setField, SPECIAL_NUMBERS } from '../../runtime/common/plain-data';
import { follow } from '../../runtime/common/reach';
import { describe } from '../../runtime/common/text';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { requireSound, SnapshotError } from '../snapshot-error';
import { optionsOf } from '../state/summary';
import { isSame } from '../values/kinds';
import { Definitions } from './definitions';
import type { ObjectTable, Packed, PackedObject } from './format';
import { Instances } from './instances';
import type { DecodeOptions } from './options';

/** What a snapshot's objects may refer to. */
export interface Surroundings extends Pick<DecodeOptions, 'decode'> {
  definitions: Definitions;
  /** The trees that it is restored into, in its own order. */
  trees?: readonly object[];
  /** The values of the shared variables, by name. */
  shared?: object;
  world?: unknown;
}

const CONTAINERS = new Map<string, (entry: PackedObject) => object>([
  ['array', () => []],
  ['sparse', () => []],
  ['set', () => new Set()],
  ['map', () => new Map()],
  ['object', () => ({})],
  ['bare', () => Object.create(null)],
  ['typed', typedArrayFor],
]);

export class Unpacker {
  /** The containers that were made from the table. */
  readonly copies = new Set<unknown>();
  /** Those of them that were, or may have been, constants or shared values, and whose originals were not found again. */
  readonly strays = new Set<unknown>();
  readonly instances: Instances;
  readonly #objects: unknown[];

  constructor(table: ObjectTable, around: Surroundings) {
    const { objects: entries, frozen = [], made = [], instances = [], origins = [] } = table;
    const objects = (this.#objects = entries.map((entry) =>
      CONTAINERS.has(entry[0]) ? undefined : referredBy(entry, around),
    ));
    const originals = new Map<number, unknown>();
    const copiesAt = (indexes: readonly number[]): object[] =>
      indexes.map((index) => objects[index] as object).filter((each) => this.copies.has(each));
    // What `decode` gives may be a definition too.
    const decoded = objects.filter((each) => brandOf(each) === 'definition') as AnyDefinition[];
    const build = (): Instances => {
      this.#build(entries, originals);
      const restored = instances.flatMap(([index, savedClass]) =>
        copiesAt([index]).map((object) => [object, savedClass] as const),
      );
      return new Instances(restored, around.definitions.with(decoded));
    };
    this.instances = build();

    // A copy gives way to its original, if that is still where it was and has the same contents.
    const roots = new Map<string | null, unknown[]>([[null, [around.shared]]]);
    for (const [index, [name, ...path]] of origins) {
      if (!roots.has(name)) roots.set(name, around.definitions.all.filter((each) => each.name === name).map(optionsOf));
      const original = roots
        .get(name)!
        .map((root) => follow(root, path))
        .find((each) => isSame(objects[index], each));
      if (original) originals.set(index, original);
    }
    if (originals.size > 0) this.instances = build();

    for (const object of copiesAt(made)) NOTES.makers.set(object, 'library');
    copiesAt(frozen).forEach(Object.freeze);
    for (const object of table.hasAllOrigins ? copiesAt(origins.map(([index]) => index)) : this.copies)
      this.strays.add(object);
  }

  unpack(packed: Packed): unknown {
    if (typeof packed !== 'object' || packed === null) return packed;
    const [tag, digits] = packed;
    if (typeof tag === 'number' && tag in this.#objects) return this.#objects[tag];
    if (tag === 'undefined') return undefined;
    if (tag === 'bigint') return BigInt(digits!);
    requireSound(SPECIAL_NUMBERS.includes(tag as string));
    return Number(tag);
  }

  /** Makes every container that has no original. All are made before any is filled, since they may form cycles. */
  #build(entries: readonly PackedObject[], originals: ReadonlyMap<number, unknown>): void {
    const objects = this.#objects;
    const { copies } = this;
    copies.clear();
    entries.forEach((entry, index) => {
      if (originals.has(index)) objects[index] = originals.get(index);
      else if (CONTAINERS.has(entry[0])) copies.add((objects[index] = CONTAINERS.get(entry[0])!(entry)));
    });
    entries.forEach((entry, index) => copies.has(objects[index]) && this.#fill(objects[index] as object, entry));
  }

  #fill(object: object, entry: PackedObject): void {
    const [tag] = entry;
    const isList = tag === 'array' || tag === 'set' || tag === 'typed';
    for (let at = tag === 'typed' ? 2 : 1; at < entry.length; at++) {
      const key = isList ? undefined : this.unpack(entry[at++] as Packed);
      const item = this.unpack(entry[at] as Packed);
      if (tag === 'array') (object as unknown[]).push(item);
      else if (tag === 'typed') (object as unknown[])[at - 2] = item;
      else if (tag === 'set') (object as Set<unknown>).add(item);
      else if (tag === 'map') (object as Map<unknown, unknown>).set(key, item);
      else if (tag === 'sparse' && at === 2) (object as unknown[]).length = item as number;
      else setField(object, key as string, item);
    }
  }
}

function typedArrayFor([, name, ...elements]: PackedObject): object {
  const Class: unknown = Reflect.get(globalThis, name as string);
  requireSound(typeof Class === 'function' && 'BYTES_PER_ELEMENT' in Class);
  return new (Class as Uint8ArrayConstructor)(elements.length);
}

function referredBy([tag, first, second, third]: PackedObject, around: Surroundings): unknown {
  if (tag === 'encoded') return decode(first as Packed, second as PackedObject[], around);
  if (tag === 'definition') return around.definitions.find(first as string, second as string, third as string);
  if (tag === 'event') return event(first as string);
  if (tag === 'world') return around.world;
  requireSound(tag === 'tree' && (first === null || typeof first === 'number'));
  return around.trees?.[first as number] ?? null;
}

function decode(packed: Packed, objects: PackedObject[], around: Surroundings): unknown {
  const saved =
    typeof packed === 'object'
      ? new Unpacker({ objects }, { definitions: new Definitions([]) }).unpack(packed)
      : packed;
  if (!around.decode) throw new SnapshotError('The snapshot was made with encode, so it needs the decode option.');
  const value = around.decode(saved);
  if (value !== undefined) return value;
  throw new SnapshotError(
    `The decode option gave nothing for ${describe(saved)}. Return the object, or null if it is gone.`,
  );
}
