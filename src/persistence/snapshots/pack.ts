// Turns values into JSON. Objects go in one flat table, so two references to one object are restored as such,
// and neither cycles nor depth are a problem.
import { brandOf } from '../../runtime/common/brand';
import { NOTES, type Birthplace } from '../../runtime/common/makers';
import { isObject } from '../../runtime/common/plain-data';
import { contentsOf, type Reach } from '../../runtime/common/reach';
import { quote } from '../../runtime/common/text';
import { isTaskClass, typeOf } from '../../runtime/definition/task-class';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { BaseTree } from '../../runtime/manager/base-tree';
import { SnapshotError } from '../snapshot-error';
import { Form, formOf, Kind, kindOf, refusalOf, type Game } from '../values/kinds';
import type { ObjectTable, Origin, Packed, PackedObject, SavedClass } from './format';

/** Names the variable or field in an error. */
export type Where = () => string;

/** What the values of one snapshot may refer to. */
export interface Surroundings extends Game {
  readonly world?: unknown;
  /** The trees that the snapshot holds, with their places in it. */
  readonly trees?: ReadonlyMap<unknown, number>;
  /** The definitions that others hold, each with the holder's name and the place in it. */
  readonly held?: ReadonlyMap<AnyDefinition, [holder: string, place: string]>;
  /** The names of the variables whose functions a load will find in the definitions. */
  readonly factories?: ReadonlySet<string>;
  encode(value: unknown): unknown;
}

/** What `encode` returns is packed too, but as plain data only. */
const NOTHING_AROUND: Surroundings = { owns: () => false, hasClassOf: () => false, encode: () => undefined };

export class Packer {
  readonly #table: Required<ObjectTable> = {
    objects: [],
    frozen: [],
    made: [],
    instances: [],
    origins: [],
    hasAllOrigins: true,
  };
  readonly #around: Surroundings;
  readonly #origins = new Map<unknown, Origin>();
  readonly #indexes = new Map<unknown, number>();
  readonly #unfilled: [entry: PackedObject, contents: unknown[]][] = [];
  #variable: string | undefined;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  get table(): ObjectTable {
    return this.#table;
  }

  /** State may point at a definition's constants, or into shared variables. Such objects are saved with a note of where they are. */
  addOrigins(root: Origin[0], reach: Reach): void {
    if (reach.isPartial) this.#table.hasAllOrigins = false;
    reach.forEach((path, object) => this.#origins.has(object) || this.#origins.set(object, [root, ...path]));
  }

  /** `variable` names the one that holds the value, if its own key will be used to read it after the load. */
  pack(value: unknown, where: Where, variable?: string): Packed {
    this.#variable = variable;
    const packed = this.#refer(value, where);
    for (let next; (next = this.#unfilled.pop());) for (const item of next[1]) next[0].push(this.#refer(item, where));
    return packed;
  }

  /** Whether an object has an identity that matters: it has been packed, has an origin, or is a game object. */
  knows(object: object): boolean {
    return this.#indexes.has(object) || this.#origins.has(object) || this.#around.owns(object);
  }

  #refer(value: unknown, where: Where): Packed {
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (typeof value === 'number') return Object.is(value, -0) ? ['-0'] : Number.isFinite(value) ? value : [`${value}`];
    if (value === undefined) return ['undefined'];
    if (typeof value === 'bigint') return ['bigint', `${value}`];
    let index = this.#indexes.get(value);
    if (index === undefined) {
      const entry = this.#entryOf(value, where);
      this.#indexes.set(value, (index = this.#table.objects.push(entry) - 1));
    }
    if (this.#table.instances.length > 0) this.#requireClass(value as object, where);
    return [index];
  }

  /** An instance gets its class back from the variable that made it. An undeclared one is only known once it is read. */
  #requireClass(object: object, where: Where): void {
    const maker = NOTES.makers.get(object);
    if (!isObject(maker) || this.#around.owns(object)) return;
    const [kind, name] = savedClassOf(maker);
    if (kind === 'task' || name === this.#variable || this.#around.factories?.has(name)) return;
    refuse(
      where,
      `holds an instance that the variable ${quote(name)} made, and a load would not find its class. ` +
        'Add that variable to the tree: .declare(variable).',
    );
  }

  #entryOf(value: unknown, where: Where): PackedObject {
    const around = this.#around;
    if (value === around.world) return ['world'];
    const encoded = around.encode(value);
    if (encoded !== undefined) {
      if (typeof encoded === 'string' || Number.isSafeInteger(encoded)) return ['encoded', encoded, []];
      const plain = new Packer(NOTHING_AROUND);
      return ['encoded', plain.pack(encoded, () => `${where()}, as encode gave it,`), plain.#table.objects];
    }
    if (!isObject(value)) refuse(where, refusalOf(value));
    const form = formOf(value);
    const kind = kindOf(value, form, around);
    if (kind === Kind.State) return this.#copyOf(value, form, where);
    if (kind === Kind.GameObject) refuse(where, UNNAMED);
    return this.#referenceTo(value) ?? refuse(where, refusalOf(value));
  }

  #referenceTo(object: object): PackedObject | undefined {
    const { trees, held } = this.#around;
    const [brand, { name }] = [brandOf(object), object as { name: string }];
    if (brand === 'definition') return ['definition', name, ...(held?.get(object as AnyDefinition) ?? [])];
    if (brand === 'event') return ['event', name];
    if (trees?.has(object)) return ['tree', trees.get(object)];
    return brand === 'tree' && (object as BaseTree).state === 'destroyed' ? ['tree', null] : undefined;
  }

  #copyOf(object: object, form: Form, where: Where): PackedObject {
    const flaw = form === Form.TypedArray ? this.#flawOfView(object as Uint8Array) : flawOf(object, form);
    if (flaw)
      refuse(
        where,
        `holds ${flaw}, which would come back changed. Keep plain data there, or have the encode option name it.`,
      );
    const { objects, frozen, made, instances, origins } = this.#table;
    const index = objects.length;
    const maker = NOTES.makers.get(object);
    if (maker === 'library') made.push(index);
    else if (isObject(maker)) instances.push([index, savedClassOf(maker)]);
    if (this.#origins.has(object)) origins.push([index, this.#origins.get(object)!]);
    if (form !== Form.TypedArray && Object.isFrozen(object)) frozen.push(index);
    const [tag, contents] = tagAndContentsOf(object, form);
    const entry: PackedObject = [tag];
    this.#unfilled.push([entry, contents]);
    return entry;
  }

  #flawOfView({ buffer, byteLength }: Uint8Array): string | undefined {
    const isAlone = byteLength === buffer.byteLength && !this.#indexes.has(buffer);
    this.#indexes.set(buffer, -1);
    return isAlone ? undefined : 'a typed array that shares its buffer';
  }
}

const UNNAMED =
  "is or holds one of the game's objects, which a save never copies. Name it, and find it again: " +
  'snapshot({ encode: (value) => idOf(value) }), and restore with { decode: (id) => objectWith(id) }.';

function savedClassOf({ source, path }: Birthplace): SavedClass {
  if (isTaskClass(source)) return ['task', typeOf(source) ?? '', ...path];
  return [source.kind ?? 'variable', source.name, ...path];
}

function tagAndContentsOf(object: object, form: Form): [tag: string, contents: unknown[]] {
  if (form === Form.Set) return ['set', Array.from(object as Set<unknown>)];
  if (form === Form.Map) return ['map', contentsOf(object)];
  if (form === Form.Object) return [Object.getPrototypeOf(object) ? 'object' : 'bare', Object.entries(object).flat()];
  if (form === Form.TypedArray)
    return ['typed', [(object as Uint8Array)[Symbol.toStringTag] as unknown].concat(contentsOf(object))];
  const array = object as unknown[];
  const keys = Object.keys(array);
  const isDense = keys.length === array.length && (keys.length === 0 || keys[keys.length - 1] === `${keys.length - 1}`);
  return isDense ? ['array', array] : ['sparse', contentsOf(array)];
}

/** What about an object would not come back from a snapshot. */
function flawOf(object: object, form: Form): string | undefined {
  const isFrozen = Object.isFrozen(object);
  if (!isFrozen && !Object.isExtensible(object)) return 'a sealed object';
  for (const key of Reflect.ownKeys(object)) {
    if (key === 'length' && form === Form.Array) continue;
    const { writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(object, key)!;
    if (writable === undefined) return `an object with the getter or setter ${quote(String(key))}`;
    const isOrdinary = typeof key === 'string' && enumerable && (isFrozen || (writable && configurable));
    if (!isOrdinary || form === Form.Map || form === Form.Set)
      return `an object with the special property ${quote(String(key))}`;
  }
  return undefined;
}

function refuse(where: Where, reason: string): never {
  throw new SnapshotError(`${where()} ${reason}`);
}
