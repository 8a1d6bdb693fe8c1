// Notes who made an object, at the only moment when that can be seen. A task's own vector looks just like the game's,
// but one is the tree's state and the other is not.
import { brandOf } from './brand';
import { isObject, isPlainObject } from './plain-data';
import { contentsOf, follow, reachOf, type Path } from './reach';

/** A task's class or a variable, and where in a new task or in the variable's initial value the object lies. */
export interface Birthplace {
  /** After a load, it is only the name of one or the other, and `kind` says which. */
  readonly source: { readonly name: string; readonly kind?: 'task' | 'variable' };
  readonly path: Path;
}

/** `'shared'` is for an object that all agents are given, such as a constant. `'library'` is for one that a built-in task made. */
export type Maker = Birthplace | 'shared' | 'library';

interface Notes {
  readonly makers: WeakMap<object, Maker>;
  /** What an initial value held, at every depth, when it was new. */
  readonly contents: WeakMap<object, readonly unknown[]>;
  /** For a generated point, a text that is the same for all such points at its place. `ticktree/spatial` sets it. */
  placeKeyOf?: (thing: unknown) => string | undefined;
}

/** The ESM and CommonJS copies of the library keep the same notes. */
export const NOTES: Notes = /* @__PURE__ */ (() =>
  ((globalThis as Record<symbol, Notes | undefined>)[Symbol.for('ticktree.notes')] ??= {
    makers: new WeakMap(),
    contents: new WeakMap(),
  }))();

/** Whether an object is an instance of one of the game's classes, and not of one that the language has. */
export function hasClass(object: object): boolean {
  const prototype = Object.getPrototypeOf(object);
  return (
    prototype !== Array.prototype &&
    !isPlainObject(object) &&
    !brandOf(object) &&
    Object.prototype.toString.call(object) !== `[object ${prototype.constructor?.name}]`
  );
}

/** For a point or the like that a built-in task makes. It stays the tree's state even if a tree claims or perceives it. */
export function madeByLibrary<T extends object>(object: T): T {
  NOTES.makers.set(object, 'library');
  return object;
}

/** For a variable's initial value. Without the `variable` whose function has just returned it, all agents share it. */
export function noteInitialValue(value: unknown, variable?: Birthplace['source']): void {
  if (!isObject(value)) return;
  const { makers, contents } = NOTES;
  if (contents.has(value)) return void (hasClass(value) && makers.set(value, 'shared'));
  const reach = reachOf(value);
  reach.forEach((path, object) => {
    if (hasClass(object)) makers.set(object, variable && !makers.has(object) ? { source: variable, path } : 'shared');
  });
  contents.set(value, deepContentsOf(reach));
}

export function deepContentsOf(reach: ReadonlyMap<object, Path>): unknown[] {
  return Array.from(reach.keys()).flatMap((object) => (brandOf(object) ? [] : contentsOf(object)));
}

/** Where a new task of a class has instances, going by the `fields` of one. */
export function birthplacesIn(Class: Birthplace['source'], fields: object): Birthplace[] {
  return Array.from(reachOf(fields)).flatMap(([object, path]) => (hasClass(object) ? { source: Class, path } : []));
}

/** For a new task. An instance that `fields` or another task has too is shared. Returns the other places, which are all that later tasks need. */
export function noteInstances(task: object, fields: object, places: readonly Birthplace[]): Birthplace[] {
  return places.filter((place) => {
    const object = follow(task, place.path);
    const isShared = object === follow(fields, place.path);
    if (isObject(object)) NOTES.makers.set(object, isShared || NOTES.makers.has(object) ? 'shared' : place);
    return !isShared;
  });
}
