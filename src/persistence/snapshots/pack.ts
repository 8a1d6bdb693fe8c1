import { brandOf } from '../../runtime/common/brand';
import { contentsOf, isCollection, isContainer, tagOf } from '../../runtime/common/same-data';
import { describe, printable, quote } from '../../runtime/common/text';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { BaseTree } from '../../runtime/manager/base-tree';
import type { SnapshotOptions } from './options';
import { Origins, type Origin } from './origins';
import { SnapshotError } from './snapshot-error';

/** A JSON primitive stands for itself, `[3]` for entry 3 of the object table, and `['NaN']` and its kin for what JSON lacks. */
export type Packed = string | number | boolean | null | [number] | [string, string?];

/**
 * A tag, then the contents. All but an `array` and a `set` alternate keys and values: an `object`, a `map`, a `bare`
 * object without a prototype, and a `sparse` array with holes or fields.
 */
export type PackedObject = [tag: string, ...contents: unknown[]];

/** The objects of a snapshot. Version 1 has only the table itself. */
export interface ObjectTable {
  objects: PackedObject[];
  /** The indexes of the objects that were frozen. */
  frozen?: number[];
  origins?: [index: number, origin: Origin][];
  /** Whether every object that has an origin is listed. */
  hasAllOrigins?: boolean;
}

/**
 * Turns values into JSON. Objects go in one flat table, so two references to one object are restored as such,
 * and neither cycles nor depth are a problem.
 */
export class Packer {
  readonly origins = new Origins();
  readonly #packed: Required<Omit<ObjectTable, 'hasAllOrigins'>> = { objects: [], frozen: [], origins: [] };
  readonly #indexes = new Map<unknown, number>();
  readonly #unfilled: [entry: PackedObject, contents: unknown[]][] = [];

  /** `trees` are those that the snapshot holds, with their places in it. `world` is only referred to. */
  constructor(
    private readonly options: SnapshotOptions,
    private readonly trees?: ReadonlyMap<unknown, number>,
    private readonly world?: unknown,
  ) {}

  get table(): ObjectTable {
    return { ...this.#packed, hasAllOrigins: !this.origins.isPartial };
  }

  /** `where` names the variable or field in an error. */
  pack(value: unknown, where: string): Packed {
    const packed = this.#refer(value, where);
    for (let next; (next = this.#unfilled.pop());) for (const item of next[1]) next[0].push(this.#refer(item, where));
    return packed;
  }

  /** Whether an object has an identity that matters: it has been packed, has an origin, or is a game object. */
  knows(object: unknown): boolean {
    return this.#indexes.has(object) || this.origins.byObject.has(object) || this.encode(object) !== undefined;
  }

  /** Undefined for anything but a game object. */
  encode(value: unknown): unknown {
    const encoded = this.options.encode?.(value);
    return encoded === value ? undefined : encoded;
  }

  #refer(value: unknown, where: string): Packed {
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (value === undefined) return ['undefined'];
    if (typeof value === 'bigint') return ['bigint', `${value}`];
    if (typeof value === 'number') return Object.is(value, -0) ? ['-0'] : Number.isFinite(value) ? value : [`${value}`];
    let index = this.#indexes.get(value);
    if (index === undefined) {
      this.#indexes.set(value, (index = this.#packed.objects.push(this.#entryOf(value, where)) - 1));
    }
    return [index];
  }

  #entryOf(value: unknown, where: string): PackedObject {
    const { strict } = this.options;
    if (value === this.world) return ['world'];
    const encoded = this.encode(value);
    if (encoded !== undefined) {
      // What `encode` returns is packed too, but as plain data only.
      const plain = new Packer({ strict });
      return ['encoded', plain.pack(encoded, `${where}, as encode gave it,`), plain.#packed.objects];
    }
    if (brandOf(value) === 'definition') return ['definition', (value as TreeDefinition).name];
    if (this.trees?.has(value)) return ['tree', this.trees.get(value)];
    if (brandOf(value) === 'tree' && (value as BaseTree).state === 'destroyed' && !strict) return ['tree', null];
    if (!isContainer(value)) {
      const name = printable(String(Object.getPrototypeOf(value).constructor?.name));
      refuse(where, typeof value === 'object' ? `an instance of ${name}` : describe(value));
    }
    const flaw = strict && flawOf(value);
    if (flaw) refuse(where, flaw);

    const { objects, frozen, origins } = this.#packed;
    const origin = this.origins.byObject.get(value);
    if (origin) origins.push([objects.length, origin]);
    if (Object.isFrozen(value)) frozen.push(objects.length);
    const [tag, contents] = Array.isArray(value) ? this.#arrayContents(value) : [tagOf(value), contentsOf(value)];
    const entry: PackedObject = [tag];
    this.#unfilled.push([entry, contents]);
    return entry;
  }

  #arrayContents(array: unknown[]): [tag: string, contents: unknown[]] {
    const { length } = array;
    const keys = Object.keys(array);
    if (keys.length === length && (length === 0 || keys[length - 1] === `${length - 1}`)) return ['array', array];
    // Only a strict snapshot is refused over a field of an array, such as a method that a library has added.
    const isKept = ([key, value]: [string, unknown]): boolean =>
      this.options.strict || +key >= 0 || Object(value) !== value || isContainer(value) || this.knows(value);
    return ['sparse', [['length', length], ...Object.entries(array).filter(isKept)].flat()];
  }
}

/** What about a container would not come back from a snapshot. */
function flawOf(container: object): string | undefined {
  const isFrozen = Object.isFrozen(container);
  if (!isFrozen && !Object.isExtensible(container)) return 'a sealed object';
  for (const key of Reflect.ownKeys(container)) {
    if (key === 'length' && Array.isArray(container)) continue;
    const { writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(container, key)!;
    const name = quote(String(key));
    if (writable === undefined) return `an object with the getter or setter ${name}`;
    const isOrdinary = typeof key === 'string' && enumerable && (isFrozen || (writable && configurable));
    if (!isOrdinary || isCollection(container)) {
      return `an object with the special property ${name}`;
    }
  }
  return undefined;
}

function refuse(where: string, what: string): never {
  throw new SnapshotError(`${where} holds ${what}, which cannot be saved. Handle it in the encode and decode options.`);
}
