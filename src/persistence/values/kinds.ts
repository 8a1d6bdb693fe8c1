// Decides what a value is, for snapshots, swaps, checkpoints and checksums alike.
//
//   Tuning       is the definition's. It follows a patch, and is neither stored nor put back.
//   State        is the tree's own. It is stored whole, kept over a patch, and put back in place.
//   Game object  is the game's. It is referred to, and never copied or changed.
//
// Anything else is refused. This file judges an object by itself. `tuning.ts` judges a variable or a field.
import { brandOf } from '../../runtime/common/brand';
import { hasClass, NOTES } from '../../runtime/common/makers';
import { isObject, isPlainObject } from '../../runtime/common/plain-data';
import { hasPrivateFields } from '../../runtime/common/private-fields';
import { contentsOf } from '../../runtime/common/reach';
import { describe, printable } from '../../runtime/common/text';
import { isThenable } from '../../runtime/common/thenable';

/** How an object holds its data. The first five can be read and written, whatever their class. */
export const enum Form {
  Object,
  Array,
  Map,
  Set,
  TypedArray,
  /** One of the library's own: a definition, a key, a tree, a task, a blackboard. */
  Library,
  /** A promise or a generator. */
  Work,
  /** Its data cannot be seen, as that of a `Date` or a `WeakMap`. */
  Opaque,
}

export const enum Kind {
  Tuning,
  State,
  GameObject,
  Refused,
}

export function formOf(object: object): Form {
  if (Array.isArray(object)) return Form.Array;
  if (brandOf(object) !== undefined) return Form.Library;
  if (isPlainObject(object)) return Form.Object;
  if (ArrayBuffer.isView(object)) return 'length' in object ? Form.TypedArray : Form.Opaque;
  const tag = (object as Map<unknown, unknown>)[Symbol.toStringTag];
  if (tag === 'Map') return Form.Map;
  if (tag === 'Set') return Form.Set;
  if (tag === 'Generator' || tag === 'AsyncGenerator' || isThenable(object)) return Form.Work;
  return Object.prototype.toString.call(object) === '[object Object]' ? Form.Object : Form.Opaque;
}

/** What is known of the game, in one save, checkpoint or checksum. */
export interface Game {
  owns(object: object): boolean;
  /** Whether an instance has the class of one of the game's objects, as an agent whose tree is gone has. */
  hasClassOf(object: object): boolean;
  /** Undefined for a value that the game does not name. */
  encode(value: unknown): unknown;
}

export const NO_GAME: Game = { owns: () => false, hasClassOf: () => false, encode: () => undefined };

export function kindOf(object: object, form: Form, game: Game): Kind {
  if (game.owns(object)) return Kind.GameObject;
  if (form === Form.Library) return Kind.Tuning;
  if (form === Form.Work) return Kind.Refused;
  if (form !== Form.Opaque && !hasClass(object)) return Kind.State;
  const maker = NOTES.makers.get(object);
  if (maker === 'shared') return Kind.Tuning;
  if (maker) return form === Form.Opaque || hasPrivateFields(object) ? Kind.Refused : Kind.State;
  return game.hasClassOf(object) ? Kind.GameObject : Kind.Refused;
}

export const WORK_IN_FLIGHT =
  'has work in flight, such as a promise or a generator. Use an action that keeps its progress in fields.';

/** The end of the message that refuses a value. Its start is the variable or the field that holds it. */
export function refusalOf(value: unknown): string {
  const form = isObject(value) ? formOf(value) : undefined;
  if (form === Form.Work) return WORK_IN_FLIGHT;
  const what = isObject(value) ? `an instance of ${printable(String(value.constructor?.name))}` : describe(value);
  const isReadable = form !== undefined && form <= Form.TypedArray && !hasPrivateFields(value as object);
  const ifState = isReadable ? "make it in the task's constructor or the variable's function" : 'keep it as plain data';
  return `holds ${what}. If that is the game's, name it with the encode option. If it is the tree's own, ${ifState}.`;
}

/** The one equality. Data is compared by its contents, keys by their names, and all else by identity. */
export function isSame(first: unknown, second: unknown, pairs?: Map<unknown, unknown>): boolean {
  if (!isObject(first) || !isObject(second)) return Object.is(first, second);
  pairs ??= new Map();
  for (const stack: unknown[] = [first, second]; stack.length > 0;) {
    const other = stack.pop();
    const one = stack.pop();
    if (Object.is(one, other) || (pairs.has(one) && pairs.get(one) === other)) continue;
    if (pairs.has(one) || !isObject(one) || !isObject(other)) return false;
    if (isSameKey(one, other)) continue;
    const form = formOf(one);
    if (form > Form.TypedArray || form !== formOf(other) || sortOf(one) !== sortOf(other)) return false;
    if (hasPrivateFields(one)) return false;
    const [items, others] = [contentsOf(one), contentsOf(other)];
    if (items.length !== others.length) return false;
    pairs.set(one, other);
    items.forEach((item, at) => stack.push(item, others[at]));
  }
  return true;
}

/** Two classes count as one, since a hot reload makes every class anew. */
function sortOf(object: object): unknown {
  return (
    hasClass(object) ||
    ((object as Uint8Array)[Symbol.toStringTag] ?? (Object.getPrototypeOf(object) ? 'plain' : 'bare'))
  );
}

function isSameKey(one: object, other: object): boolean {
  const brand = brandOf(one);
  const isKey = brand === 'variable' || brand === 'event';
  return isKey && brand === brandOf(other) && (one as { name: string }).name === (other as { name: string }).name;
}
