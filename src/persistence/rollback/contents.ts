// Copies the contents of the objects that are state to a tape, and puts them back into the same objects.
import type { VariableKey } from '../../runtime/blackboard/variable';
import { isEmpty } from '../../runtime/common/lists';
import { hasClass } from '../../runtime/common/makers';
import { setField } from '../../runtime/common/plain-data';
import type { Tape } from '../../runtime/common/tape';
import { Form, formOf, Kind, kindOf, type Game } from '../values/kinds';
import { hiddenKeysOf, type HiddenKeys } from './hidden-fields';
import { changedInstanceOf, hasSharedInstances } from './shared-instances';

/** On the tape, in place of a `Form`: some of an object's hidden fields follow. */
const HIDDEN = -1;

type Fields = Record<string, unknown>;

export interface Names {
  has(name: string): boolean;
}

/** Finds the data that values lead to. One copier serves all the checkpoints of a manager. */
export class ContentCopier {
  /** The first value that can be neither put back nor left alone, with the cell or the task that leads to it. */
  refused: { value: object; holder: object | undefined } | undefined;
  private holder: object | undefined;
  private tape!: Tape;
  /** The pass in which each object was last seen. Unlike a set, it need not be emptied, which would allocate. */
  private readonly seen = new WeakMap<object, number>();
  private pass = 0;
  /** The objects that had hidden fields when they were first seen. Looking for those is slow, so it is done once. */
  private readonly hidden = new WeakMap<object, HiddenKeys>();
  /** The objects whose contents are still to copy, each before its form. A stack, so that depth is no problem. */
  private readonly waiting: unknown[] = [];
  private waitingCount = 0;

  constructor(private readonly game: Game) {}

  begin(tape: Tape): void {
    this.tape = tape;
    this.pass++;
    this.waitingCount = 0;
    this.refused = undefined;
    tape.rewind();
  }

  finish(): void {
    this.tape.write(null);
    this.tape.finish();
    this.holder = undefined;
  }

  /** Returns whether this pass had not seen the object before. */
  private visit(object: object): boolean {
    if (this.seen.get(object) === this.pass) return false;
    this.seen.set(object, this.pass);
    return true;
  }

  /** Copies all the data that a value leads to. */
  copy(value: unknown, holder: object): void {
    if (typeof value !== 'object') return;
    this.holder = holder;
    this.note(value);
    this.copyWaiting();
  }

  /** Copies an object's own fields, whatever its class, and all that they lead to. What the `unfollowed` fields lead to is left out. */
  copyFieldsOf(object: object, unfollowed?: Names): void {
    this.holder = object;
    this.writeFields(object as Fields, unfollowed);
    this.copyWaiting();
  }

  /** The same for the fields of a task that `for…in` does not list. */
  copyHidden(task: object, keys: HiddenKeys): void {
    this.holder = task;
    this.writeHidden(task, keys);
    this.copyWaiting();
  }

  /** Refuses an instance that all agents get from this key, if it has been changed. */
  checkInitial(key: VariableKey, holder: object): void {
    const value = hasSharedInstances(key) && this.visit(key) && changedInstanceOf(key, this.game);
    if (value) this.refused ??= { value, holder };
  }

  private note(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    const seenIn = this.seen.get(value);
    if (seenIn === this.pass) return;
    this.seen.set(value, this.pass);
    const form = formOf(value);
    const kind = kindOf(value, form, this.game);
    if (kind === Kind.Refused) this.refused ??= { value, holder: this.holder };
    if (kind !== Kind.State) return;
    const keys = seenIn === undefined && hiddenKeysOf(value);
    if (keys && keys.length > 0) this.hidden.set(value, keys);
    this.waiting[this.waitingCount++] = value;
    this.waiting[this.waitingCount++] = form;
  }

  private copyWaiting(): void {
    const { waiting, tape } = this;
    while (this.waitingCount > 0) {
      const form = waiting[--this.waitingCount] as Form;
      const object = waiting[--this.waitingCount] as object;
      waiting[this.waitingCount] = null;
      const keys = this.hidden.get(object);
      if (keys) this.writeHidden(object, keys);
      if (form === Form.Object) this.writeFields(object as Fields);
      else if (form === Form.Array) this.writeArray(object as unknown[]);
      else if (form === Form.TypedArray) this.writeElements(object as Float64Array);
      else {
        const collection = object as Map<unknown, unknown>;
        tape.write(collection);
        tape.write(form);
        tape.write(collection.size);
        collection.forEach(this.writeEntry);
        if (hasClass(collection)) this.writeFields(object as Fields);
      }
    }
  }

  private writeFields(object: Fields, unfollowed?: Names): void {
    const { tape } = this;
    tape.write(object);
    tape.write(Form.Object);
    const countAt = tape.position;
    let count = 0;
    tape.write(count);
    // `for…in` is the one way to list fields that allocates nothing.
    for (const name in object) {
      if (!Object.prototype.hasOwnProperty.call(object, name)) continue;
      const value = object[name];
      tape.write(name);
      tape.write(value);
      count++;
      if (typeof value === 'object' && value !== null && !unfollowed?.has(name)) this.note(value);
    }
    tape.overwrite(countAt, count);
  }

  private writeHidden(object: object, keys: HiddenKeys): void {
    const { tape } = this;
    tape.write(object);
    tape.write(HIDDEN);
    tape.write(keys.length);
    for (const key of keys) {
      const value: unknown = Reflect.get(object, key);
      tape.write(key);
      tape.write(value);
      this.note(value);
    }
  }

  private writeArray(array: unknown[]): void {
    const { tape } = this;
    const { length } = array;
    let dense = 0;
    while (dense < length && (array[dense] !== undefined || dense in array)) dense++;
    tape.write(array);
    tape.write(Form.Array);
    tape.write(length);
    tape.write(dense);
    // Holes are not walked, since an array that is indexed by ids may have billions.
    const isPlain = dense === length && !hasNamedFields(array);
    tape.write(isPlain);
    for (let index = 0; index < dense; index++) {
      tape.write(array[index]);
      this.note(array[index]);
    }
    if (!isPlain) this.writeFields(array as unknown as Fields);
  }

  private writeElements(array: Float64Array | BigInt64Array): void {
    const { tape } = this;
    tape.write(array);
    tape.write(Form.TypedArray);
    tape.write(array.length);
    for (let index = 0; index < array.length; index++) {
      const element = array[index];
      if (typeof element === 'number') tape.writeNumber(element);
      else tape.write(element);
    }
  }

  private readonly writeEntry = (value: unknown, key: unknown): void => {
    this.tape.write(key);
    this.tape.write(value);
    this.note(key);
    this.note(value);
  };
}

/** For an array without holes. Listing its values is faster than listing its keys, which are all made as text. */
function hasNamedFields(array: unknown[]): boolean {
  return array.length === 0 ? !isEmpty(array) : Object.values(array).length > array.length;
}

/** It writes only what differs, so a frozen object is no obstacle. */
export function putContentsBack(tape: Tape): void {
  tape.rewind();
  for (let object = tape.read<object | null>(); object !== null; object = tape.read()) {
    const form = tape.read<Form | typeof HIDDEN>();
    const count = tape.read<number>();
    if (form === HIDDEN)
      for (let left = count; left > 0; left--) Reflect.set(object, tape.read<PropertyKey>(), tape.read());
    else if (form === Form.Object) putFieldsBack(object as Fields, count, tape);
    else if (form === Form.Array) putArrayBack(object as unknown[], count, tape);
    else if (form === Form.TypedArray) putElementsBack(object as Float64Array, count, tape);
    else putEntriesBack(object as Map<unknown, unknown> | Set<unknown>, form, count, tape);
  }
}

function putFieldsBack(object: Fields, count: number, tape: Tape): void {
  const start = tape.position;
  let left = count;
  for (const name in object) {
    if (!Object.prototype.hasOwnProperty.call(object, name)) continue;
    if (left-- === 0 || tape.read() !== name) return rebuildFields(object, count, tape, start);
    const value = tape.read();
    // Unlike an assignment, `Reflect.set` does not throw for a getter that has no setter.
    if (!Object.is(object[name], value)) Reflect.set(object, name, value);
  }
  if (left > 0) rebuildFields(object, count, tape, start);
}

/** For an object that has gained or lost fields. Their order is put back too, since a game can see it. */
function rebuildFields(object: Fields, count: number, tape: Tape, start: number): void {
  tape.seek(start);
  const present = Object.keys(object);
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const name = tape.read<string>();
    const value = tape.read();
    if (kept === index && present[index] === name) {
      kept++;
      Reflect.set(object, name, value);
    } else {
      for (const later of present.splice(kept)) Reflect.deleteProperty(object, later);
      setField(object, name, value);
    }
  }
  for (const later of present.slice(kept)) Reflect.deleteProperty(object, later);
}

function putArrayBack(array: unknown[], length: number, tape: Tape): void {
  if (array.length !== length) array.length = Math.min(array.length, length);
  const dense = tape.read<number>();
  const isPlain = tape.read<boolean>();
  for (let index = 0; index < dense; index++) {
    const value = tape.read();
    if (!Object.is(array[index], value) || (value === undefined && !(index in array))) array[index] = value;
  }
  if (array.length < length) array.length = length;
  if (isPlain && hasNamedFields(array))
    for (const name of Object.keys(array).slice(length)) Reflect.deleteProperty(array, name);
}

function putElementsBack(array: Float64Array, length: number, tape: Tape): void {
  // Its elements cannot tell: it has none left if its buffer has been detached since.
  const holdsNumbers = !array[Symbol.toStringTag].startsWith('Big');
  for (let index = 0; index < length; index++) array[index] = holdsNumbers ? tape.readNumber() : tape.read();
}

function putEntriesBack(collection: Map<unknown, unknown> | Set<unknown>, form: Form, size: number, tape: Tape): void {
  const start = tape.position;
  let isSame = collection.size === size;
  if (isSame) {
    collection.forEach((value: unknown, key: unknown) => {
      isSame &&= Object.is(tape.read(), key) && Object.is(tape.read(), value);
    });
  }
  if (isSame) return;
  tape.seek(start);
  collection.clear();
  for (let index = 0; index < size; index++) {
    const [key, value] = [tape.read(), tape.read()];
    if (form === Form.Map) (collection as Map<unknown, unknown>).set(key, value);
    else (collection as Set<unknown>).add(key);
  }
}
