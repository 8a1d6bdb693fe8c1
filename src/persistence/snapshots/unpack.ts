import { brandOf } from '../../runtime/common/brand';
import { setField, SPECIAL_NUMBERS } from '../../runtime/common/plain-data';
import { isSameData } from '../../runtime/common/same-data';
import { describe } from '../../runtime/common/text';
import type { TreeDefinition, AnyDefinition } from '../../runtime/definition/tree-definition';
import { definitionFinder, onlyOne } from './definitions';
import type { DecodeOptions } from './options';
import { constantsOf, follow } from './origins';
import type { ObjectTable, Packed, PackedObject } from './pack';
import { requireSound, SnapshotError } from './snapshot-error';

/** What a snapshot's objects may refer to. */
export interface Surroundings {
  /** The trees that it is restored into, in its own order. */
  trees?: readonly object[];
  /** The definition that was given apart from the `definitions` option. */
  definition?: AnyDefinition;
  /** The values of the shared variables, by name. */
  shared?: object;
  world?: unknown;
}

const CONTAINERS: Record<string, () => object> = Object.assign(Object.create(null), {
  array: () => [],
  sparse: () => [],
  set: () => new Set(),
  map: () => new Map(),
  object: () => ({}),
  bare: () => Object.create(null),
});

/** Rebuilds a table of objects, and unpacks values against it. */
export class Unpacker {
  /** The containers that were made from the table. */
  readonly copies = new Set<unknown>();
  /** Those of them that were, or may have been, constants or shared values, and whose originals were not found again. */
  readonly strays = new Set<unknown>();
  readonly #objects: unknown[];

  constructor(table: ObjectTable, options: DecodeOptions, around: Surroundings = {}) {
    const { objects: entries, frozen = [], origins = [] } = table;
    const definitionsNamed = definitionFinder(options);
    const objects = (this.#objects = entries.map(([tag, first, second]): unknown => {
      if (tag === 'definition') return onlyOne(definitionsNamed(first as string));
      if (tag === 'world') return around.world;
      if (tag === 'encoded') return decode(first as Packed, second as PackedObject[], options);
      requireSound(tag === 'tree' ? first === null || typeof first === 'number' : tag in CONTAINERS);
      return tag === 'tree' ? (around.trees?.[first as number] ?? null) : undefined;
    }));
    const originals = new Map<number, unknown>();
    this.#build(entries, originals);

    // A copy gives way to its original, if that is still where it was and has the same contents.
    const roots = origins.length > 0 ? rootFinder([around.definition, options.definitions, objects].flat()) : null;
    for (const [index, [name, ...keys]] of origins) {
      const found = (name === null ? [around.shared] : roots!(name)).map((root) => follow(root, keys));
      const original = found.find((each) => isSameData(objects[index], each));
      if (original) originals.set(index, original);
    }
    if (originals.size > 0) this.#build(entries, originals);

    for (const index of frozen) if (this.copies.has(objects[index])) Object.freeze(objects[index]);
    for (const object of table.hasAllOrigins ? origins.map(([index]) => objects[index]) : objects) {
      if (this.copies.has(object)) this.strays.add(object);
    }
  }

  unpack(packed: Packed): unknown {
    if (typeof packed !== 'object' || packed === null) return packed;
    const [tag, digits] = packed;
    if (tag === 'undefined') return undefined;
    if (tag === 'bigint') return BigInt(digits!);
    if (typeof tag === 'string' && SPECIAL_NUMBERS.includes(tag)) return Number(tag);
    requireSound(typeof tag === 'number' && tag in this.#objects);
    return this.#objects[tag as number];
  }

  /** Makes every container that has no original. All are made before any is filled, since they may form cycles. */
  #build(entries: readonly PackedObject[], originals: ReadonlyMap<number, unknown>): void {
    const objects = this.#objects;
    const { copies } = this;
    copies.clear();
    entries.forEach(([tag], index) => {
      if (originals.has(index)) objects[index] = originals.get(index);
      else if (tag in CONTAINERS) copies.add((objects[index] = CONTAINERS[tag]()));
    });
    entries.forEach(([tag, ...contents], index) => {
      const object = objects[index];
      if (!copies.has(object)) return;
      const items = (contents as Packed[]).map((item) => this.unpack(item));
      items.forEach((item, at) => {
        if (tag === 'array') (object as unknown[]).push(item);
        else if (tag === 'set') (object as Set<unknown>).add(item);
        else if (at % 2 === 0) return;
        else if (tag === 'map') (object as Map<unknown, unknown>).set(items[at - 1], item);
        else if (tag === 'sparse' && at === 1) (object as unknown[]).length = item as number;
        else setField(object as object, items[at - 1] as string, item);
      });
    });
  }
}

function decode(packed: Packed, objects: PackedObject[], options: DecodeOptions): unknown {
  const saved = new Unpacker({ objects }, {}).unpack(packed);
  if (!options.decode) throw new SnapshotError('The snapshot was made with encode, so it needs the decode option.');
  const value = options.decode(saved);
  if (value !== undefined) return value;
  throw new SnapshotError(
    `The decode option gave nothing for ${describe(saved)}. Return the object, or null if it is gone.`,
  );
}

/** Returns the function that gives the constants of each definition with a name. */
function rootFinder(values: readonly unknown[]): (name: string) => object[] {
  const definitions = Array.from(
    new Set(values.filter((value) => brandOf(value) === 'definition')),
  ) as TreeDefinition[];
  const known = new Map<string, object[]>();
  return (name) => {
    if (!known.has(name)) known.set(name, definitions.filter((each) => each.name === name).map(constantsOf));
    return known.get(name)!;
  };
}
