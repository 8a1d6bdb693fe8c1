// Hashes values by their contents.
import { brandOf } from '../../runtime/common/brand';
import { cached } from '../../runtime/common/cached';
import { isObject } from '../../runtime/common/plain-data';
import { contentsOf } from '../../runtime/common/reach';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import type { Crowd } from '../../runtime/manager/crowd';
import { GameObjects, type Encode } from '../values/game-objects';
import { Form, formOf, Kind, kindOf } from '../values/kinds';
import { mix, mixText } from '../values/mix';
import { hiddenKeysOf } from './hidden-fields';

const CYCLE = 6;
const gameOf = /* @__PURE__ */ cached<Crowd, GameObjects>(() => new GameObjects());
const bytes = new DataView(new ArrayBuffer(8));

/** An object whose hash is being worked out. */
interface Open {
  readonly object: object;
  readonly contents: readonly unknown[];
  next: number;
  hash: number;
}

/** It hashes each object once, however many trees have it. So it is good for one checksum. */
export class Hasher {
  /** The first value that is neither state nor known to be anyone else's. */
  refused: object | undefined;
  readonly #crowd: Crowd;
  readonly #encode: Encode | undefined;
  #game: GameObjects | undefined;
  readonly #hashes = new Map<object, number>();
  #serials: Map<unknown, number> | undefined;

  constructor(crowd: Crowd, encode: Encode | undefined) {
    this.#crowd = crowd;
    this.#encode = encode;
  }

  /** They are only counted once an object has to be judged. */
  get game(): GameObjects {
    return (this.#game ??= gameOf(this.#crowd).count(this.#crowd, this.#crowd.scheduler.roster.members, this.#encode));
  }

  hashOf(root: unknown): number {
    return isObject(root) ? this.#hashOfObject(root) : hashOfPrimitive(root);
  }

  #hashOfObject(root: object): number {
    // A stack, so that depth is no problem.
    const stack: Open[] = [];
    let hash = this.#hashes.get(root) ?? this.#open(root, stack);
    for (let open: Open | undefined; (open = stack.at(-1));) {
      if (open.next < open.contents.length) {
        const item = open.contents[open.next++];
        const ofItem = isObject(item) ? (this.#hashes.get(item) ?? this.#open(item, stack)) : hashOfPrimitive(item);
        if (ofItem !== undefined) open.hash = mix(open.hash, ofItem);
        continue;
      }
      this.#hashes.set(open.object, (hash = open.hash));
      stack.pop();
      // The object that holds it takes it again, now that its hash is known.
      if (stack.length > 0) stack[stack.length - 1].next--;
    }
    return hash!;
  }

  /** Until it is closed, an object has a hash that stands for a cycle. */
  #open(object: object, stack: Open[]): undefined {
    const form = formOf(object);
    const kind = kindOf(object, form, this.game);
    if (kind === Kind.Refused && form !== Form.Work) this.refused ??= object;
    const contents = kind === Kind.State ? sortedContentsOf(object, form) : [this.#standInFor(object)];
    this.#hashes.set(object, CYCLE);
    stack.push({ object, contents, next: 0, hash: kind === Kind.State ? form : -1 });
    return undefined;
  }

  #standInFor(object: object): unknown {
    if (object === this.#crowd.world) return 'The world';
    const brand = brandOf(object);
    if (brand === 'tree') return (object as BaseTree)[RUNNER].serial;
    const isNamed = brand === 'definition' || brand === 'variable' || brand === 'event';
    this.#serials ??= new Map(this.#crowd.scheduler.runners.reverse().map(({ agent, serial }) => [agent, serial]));
    const encoded = this.game.encode(object);
    // As text, or `encode` would be asked about its own answer, perhaps for ever.
    if (isObject(encoded)) return JSON.stringify(encoded);
    return encoded ?? (isNamed ? (object as { name: string }).name : this.#serials.get(object));
  }
}

/** The order in which an object was given its fields does not count. */
function sortedContentsOf(object: object, form: Form): unknown[] {
  const contents = form === Form.Object ? [] : contentsOf(object);
  if (form === Form.Object)
    for (const name of Object.keys(object).sort()) contents.push(name, Reflect.get(object, name));
  for (const key of hiddenKeysOf(object)) contents.push(String(key), Reflect.get(object, key));
  return contents;
}

export function hashOfList(rows: readonly unknown[]): number {
  let hash = rows.length;
  for (let at = 0; at < rows.length; at++) hash = mix(hash, hashOfRow(rows[at]));
  return hash;
}

/** For a primitive of the library's own state. Its few words, such as `running`, differ in their first letter or their length. */
export function hashOfRow(value: unknown): number {
  if (value === undefined) return 0;
  return typeof value === 'string' ? (value.charCodeAt(0) << 8) + value.length : hashOfPrimitive(value);
}

function hashOfPrimitive(value: unknown): number {
  if (typeof value === 'number' && Object.is(value, value | 0)) return mix(8, value);
  // Engines differ in the bits that they give NaN.
  if (typeof value === 'number' && !Number.isNaN(value)) {
    bytes.setFloat64(0, value);
    return mix(mix(7, bytes.getInt32(0)), bytes.getInt32(4));
  }
  if (typeof value === 'string') return mixText(1, value);
  if (typeof value === 'boolean') return value ? 2 : 3;
  if (value === undefined || value === null) return value === null ? 4 : 5;
  // The text of a function differs from one build to the next.
  return mixText(0, typeof value === 'bigint' ? `${value}n` : typeof value);
}
