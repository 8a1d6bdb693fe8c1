// Reads saved variables, and writes them to their blackboards.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { awaitingKey, Source } from '../../runtime/blackboard/cell';
import { hasFactory, initialValueOf } from '../../runtime/blackboard/variable';
import { follow, followAtNextUse } from '../migration/variables';
import { requireSound } from '../snapshot-error';
import type { Declared } from '../state/summary';
import { markedCells } from '../values/game-objects';
import { isFrom, isOutdated, noteAsNew } from '../values/tuning';
import type { EntityMap } from './entities';
import { Mark, type SavedVariable } from './format';
import type { Instances } from './instances';
import type { Unpacker } from './unpack';

export interface LoadedVariable {
  readonly name: string;
  readonly value: unknown;
  readonly source: Source;
  readonly isEntity: boolean;
  /** It is tuning, and its key is not known until a task uses it. */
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
    const value = isEntity ? entities.all(stored) : stored;
    return {
      name,
      value,
      source: isUntouched && Object.is(value, stored) ? Source.Initial : Source.Set,
      isEntity,
      followsLater: follows && !key,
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
    if (cell.key || !(followsLater || instances.awaits(name))) continue;
    awaitingKey.set(cell, (key) => {
      instances.meet(key);
      if (followsLater) follow(cell, undefined, key);
    });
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
