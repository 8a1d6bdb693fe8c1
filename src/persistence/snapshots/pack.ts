// Turns values into JSON. Objects go in one flat table, so two references to one object are restored as such,
// and neither cycles nor depth are a problem.
import { brandOf } from '../../runtime/common/brand';
import { NOTES, type Birthplace } from '../../runtime/common/makers';
import { isObject } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import { isTaskClass, typeOf } from '../../runtime/definition/task-class';
import type { BaseTree } from '../../runtime/manager/base-tree';
import { refuse } from '../snapshot-error';
import { Form, formOf, Kind, kindOf, NO_GAME, refusalOf, type Game } from '../values/kinds';
import { entryOf } from './containers';
import type { ObjectTable, Origin, Packed, PackedObject, SavedClass } from './format';

/** Names the variable or field in an error. */
export type Where = () => string;

/** `variable` names the one that holds the value, if its own key will be used to read it after the load. */
export type Pack = (value: unknown, where: Where, variable?: string) => Packed;

/** What the values of one snapshot may refer to. */
export interface Surroundings {
  /** The entries for the world, the trees that the snapshot holds, and the definitions that others hold. */
  readonly references: Map<unknown, PackedObject>;
  /** State may point at a definition's constants, or into shared variables. Such objects are saved with a note of where they are. */
  readonly origins: Map<unknown, Origin>;
  /** The names of the variables whose functions a load will find in the definitions. */
  readonly factories: Set<string>;
}

export interface Packer extends Surroundings {
  readonly table: Required<ObjectTable>;
  /** The objects that have been packed. */
  readonly indexes: ReadonlyMap<unknown, number>;
  readonly pack: Pack;
}

/** Its surroundings are empty, for the caller to fill. */
export function createPacker(game: Game): Packer {
  const table: Packer['table'] = { objects: [], frozen: [], made: [], instances: [], origins: [], hasAllOrigins: true };
  const references = new Map<unknown, PackedObject>();
  const origins = new Map<unknown, Origin>();
  const factories = new Set<string>();
  const indexes = new Map<unknown, number>();
  /** The entries whose contents are still to pack. */
  const unpacked: PackedObject[] = [];

  const pack: Pack = (value, where, variable) => {
    const packed = refer(value, where, variable);
    for (let entry; (entry = unpacked.pop());)
      for (let at = 1; at < entry.length; at++) entry[at] = refer(entry[at], where, variable);
    return packed;
  };

  const refer: Pack = (value, where, variable) => {
    if (Object.is(value, -0)) return ['-0'];
    if (Number.isFinite(value) || typeof value === 'string' || typeof value === 'boolean' || value === null)
      return value as Packed;
    if (typeof value === 'number' || value === undefined) return [`${value}`];
    if (typeof value === 'bigint') return ['bigint', `${value}`];
    if (!indexes.has(value)) indexes.set(value, table.objects.push(entryFor(value, where)) - 1);

    // An instance gets its class back from the variable that made it. An undeclared one is only known once it is read.
    const maker = table.instances.length > 0 && NOTES.makers.get(value);
    if (isObject(maker) && !game.owns(value)) {
      const [kind, name] = savedClassOf(maker);
      if (kind !== 'task' && name !== variable && !factories.has(name))
        refuse(`${where()} holds an instance that the variable ${quote(name)} made. Use .declare for that variable.`);
    }
    return [indexes.get(value)!];
  };

  const entryFor = (value: unknown, where: Where): PackedObject => {
    const reference = references.get(value);
    if (reference?.[0] === 'world') return reference;
    const encoded = game.encode(value);
    if (typeof encoded === 'string' || Number.isSafeInteger(encoded)) return ['encoded', encoded, []];
    if (encoded !== undefined) {
      // It is packed too, but as plain data only.
      const plain = createPacker(NO_GAME);
      return ['encoded', plain.pack(encoded, () => `${where()}, as encode gave it,`), plain.table.objects];
    }
    if (isObject(value)) {
      const kind = kindOf(value, formOf(value), game);
      if (kind === Kind.State) return copyOf(value, where);
      if (kind === Kind.GameObject) refuse(`${where()} ${UNNAMED}`);
      const brand = brandOf(value);
      if (reference) return reference;
      if (brand === 'definition' || brand === 'event') return [brand, (value as { name: string }).name];
      if (brand === 'tree' && (value as BaseTree).state === 'destroyed') return [brand, null];
    }
    return refuse(`${where()} ${refusalOf(value)}`);
  };

  const copyOf = (object: object, where: Where): PackedObject => {
    const isView = ArrayBuffer.isView(object);
    const flaw = isView
      ? (object.byteLength !== object.buffer.byteLength || indexes.has(object.buffer)) &&
        'a typed array that shares its buffer'
      : flawOf(object);
    if (isView) indexes.set(object.buffer, -1);
    if (flaw) refuse(`${where()} holds ${flaw}. Use plain data, or name it with the encode option.`);
    const index = table.objects.length;
    const maker = NOTES.makers.get(object);
    if (maker === 'library') table.made.push(index);
    if (isObject(maker)) table.instances.push([index, savedClassOf(maker)]);
    if (origins.has(object)) table.origins.push([index, origins.get(object)!]);
    if (!isView && Object.isFrozen(object)) table.frozen.push(index);
    const entry = entryOf(object);
    unpacked.push(entry);
    return entry;
  };

  return { references, origins, factories, table, indexes, pack };
}

const UNNAMED =
  "is or holds one of the game's objects. Name it: snapshot({ encode: (value) => id }), and restore with decode.";

function savedClassOf({ source, path }: Birthplace): SavedClass {
  if (isTaskClass(source)) return ['task', typeOf(source) ?? '', ...path];
  return [source.kind ?? 'variable', source.name, ...path];
}

/** What about an object would not come back from a snapshot. */
function flawOf(object: object): string | undefined {
  const form = formOf(object);
  const isFrozen = Object.isFrozen(object);
  if (!isFrozen && !Object.isExtensible(object)) return 'a sealed object';
  for (const key of Reflect.ownKeys(object)) {
    if (key === 'length' && form === Form.Array) continue;
    const { writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(object, key)!;
    const isAccessor = writable === undefined;
    const isOrdinary = typeof key === 'string' && enumerable && (isFrozen || (writable && configurable));
    if (isAccessor || !isOrdinary || form > Form.Array)
      return `an object with the ${isAccessor ? 'getter or setter' : 'special property'} ${quote(String(key))}`;
  }
  return undefined;
}
