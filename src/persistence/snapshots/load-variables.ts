// Reads saved variables, and writes them to their blackboards.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { awaitingKey, Source } from '../../runtime/blackboard/cell';
import { hasFactory, initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { setField } from '../../runtime/common/plain-data';
import { contentsOf, isCollection, reachOf } from '../../runtime/common/reach';
import { follow, followAtNextUse } from '../migration/variables';
import { requireSound } from '../snapshot-error';
import type { Declared } from '../state/summary';
import { markedCells } from '../values/game-objects';
import { isFrom, isOutdated, noteAsNew, noteChanged } from '../values/tuning';
import type { EntityMap } from './entities';
import { Mark, type SavedVariable } from './format';
import type { Instances } from './instances';
import type { Unpacker } from './unpack';

export interface LoadedVariable {
  readonly name: string;
  readonly value: unknown;
  readonly source: Source;
  readonly isEntity: boolean;
  /** Nothing has set it, and its key is not known until a task uses it. */
  readonly followsLater: boolean;
}

/** `entityNames` mark the variables of snapshots that were saved before the mark was added, too. */
export function readVariables(
  saved: readonly SavedVariable[],
  { keys, entityNames }: Declared,
  values: Unpacker,
  entities: EntityMap,
): LoadedVariable[] {
  return saved.map(([name, packed, marks = 0]) => {
    requireSound(typeof name === 'string' && Number.isInteger(marks));
    const key = keys.get(name);
    if (key) values.instances.meet(key);
    const stored = values.unpack(packed);
    const isEntity = (marks & Mark.Entity) !== 0 || entityNames.includes(name) || key?.entity === true;
    const follows = (marks & Mark.Follows) !== 0;
    if (follows && key && isOutdated(stored, key))
      return { name, value: initialValueOf(key), source: Source.Initial, isEntity, followsLater: false };

    const isUntouched =
      marks & Mark.Untouched || (marks & Mark.MayBeUntouched && key && !hasFactory(key) && isFrom(key, stored));
    if (isUntouched) noteAsNew(stored);
    const isChanged = (marks & Mark.Changed) !== 0;
    if (isChanged && key) noteChanged(stored, key);
    const value = isEntity ? entities.all(stored) : stored;
    return {
      name,
      value,
      source: (isUntouched || isChanged) && Object.is(value, stored) ? Source.Initial : Source.Set,
      isEntity,
      followsLater: (follows || isChanged) && !key,
    };
  });
}

/** Listeners hear of the values. */
export function writeVariables(board: Blackboard, variables: readonly LoadedVariable[], instances: Instances): void {
  for (const { name, value, source, isEntity, followsLater } of variables) {
    const cell = board.ownCell(name);
    if (isEntity) markedCells.add(cell);
    if (cell.key) instances.meet(cell.key);
    cell.change(value, source);
    // A squad that the restore has made declares only a stand-in for a key that no definition has.
    const follows = followsLater && !board.declared.has(name);
    if (!follows && !instances.awaits(name)) continue;
    const meet = (key: VariableKey): void => {
      instances.meet(key);
      if (follows) follow(cell, undefined, key);
    };
    if (cell.key) meet(cell.key);
    else awaitingKey.set(cell, meet);
  }
}

/** For a shared blackboard that has been in use. The variables that the snapshot left out were tuning. */
export function resetOthers(board: Blackboard, variables: readonly LoadedVariable[], { keys }: Declared): void {
  const saved = new Set(variables.map(({ name }) => name));
  for (const [name, cell] of board.cells.entries()) {
    const key = (cell.key = keys.get(name) ?? cell.key);
    if (saved.has(name)) continue;
    cell.change(key && initialValueOf(key), key ? Source.Initial : Source.None);
    if (!keys.has(name) && !board.declared.has(name) && cell.listeners === null) followAtNextUse(cell);
  }
}

/** Gives the function that undoes changes in place, such as those of an `onAwake` that adds its agent to a list again. */
export function keepContents(variables: readonly LoadedVariable[], copies: ReadonlySet<unknown>): () => void {
  const objects = Array.from(
    reachOf(
      variables.map(({ value }) => value),
      Infinity,
    ).keys(),
  ).filter((object) => copies.has(object));
  const kept = objects.map(contentsOf);
  return () => objects.forEach((object, at) => isSameList(contentsOf(object), kept[at]) || refill(object, kept[at]));
}

function isSameList(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((item, at) => Object.is(item, second[at]));
}

function refill(object: object, contents: readonly unknown[]): void {
  if (ArrayBuffer.isView(object)) return (object as Uint8Array).set(contents as number[]);
  if (isCollection(object)) object.clear();
  else for (const key of Object.keys(object)) Reflect.deleteProperty(object, key);
  for (let at = 0; at < contents.length; at += 2) {
    const [key, item] = [contents[at], contents[at + 1]];
    if (object instanceof Set) object.add(key);
    else if (object instanceof Map) object.set(key, item);
    else if (Array.isArray(object) && at === 0) object.length = item as number;
    else setField(object, key as string, item);
  }
}
