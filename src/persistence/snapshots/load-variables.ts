// Reads saved variables, and writes them to their cells.
import { resetCell, type Blackboard } from '../../runtime/blackboard/blackboard';
import { awaitingKey, Source, type Cell } from '../../runtime/blackboard/cell';
import { hasFactory, initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { quote } from '../../runtime/common/text';
import { follow, followAtNextUse } from '../migration/variables';
import { requireSound } from '../snapshot-error';
import type { Declared } from '../state/summary';
import { markedCells } from '../values/game-objects';
import { isFrom, isOutdated, noteAsNew, noteChanged } from '../values/tuning';
import { mapIds } from './entities';
import { Mark, type SavedVariable } from './format';
import { meetKey, type Instances } from './instances';
import { requireClasses, type Load } from './load';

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
  load: Load,
  saved: readonly SavedVariable[],
  { keys, entityNames }: Declared,
): LoadedVariable[] {
  return saved.map(([name, packed, marks = 0]) => {
    requireSound(typeof name === 'string' && Number.isInteger(marks));
    const key = keys.get(name);
    meetKey(load.instances, key);
    const stored = load.unpack(packed);
    const isEntity = !!(marks & Mark.Entity) || entityNames.includes(name);
    if (marks & Mark.Follows && key && isOutdated(stored, key))
      return { name, value: initialValueOf(key), source: Source.Initial, isEntity, followsLater: false };

    if (load.instances.classless.size > 0) requireClasses(load, stored, `The variable ${quote(name)}`);
    const isUntouched =
      marks & Mark.Untouched || (marks & Mark.MayBeUntouched && key && !hasFactory(key) && isFrom(key, stored));
    if (isUntouched) noteAsNew(stored);
    if (marks & Mark.Changed && key) noteChanged(stored, key);
    const value = isEntity ? mapIds(load, stored) : stored;
    const source = (isUntouched || marks & Mark.Changed) && Object.is(value, stored) ? Source.Initial : Source.Set;
    return { name, value, source, isEntity, followsLater: !key && !!(marks & (Mark.Follows | Mark.Changed)) };
  });
}

/** Listeners hear of the value. `board` is given for a shared variable. */
export function writeVariable(instances: Instances, cell: Cell, variable: LoadedVariable, board?: Blackboard): void {
  if (variable.isEntity) markedCells.add(cell);
  meetKey(instances, cell.key);
  cell.change(variable.value, variable.source);
  // A squad that the restore has made declares only a stand-in for a key that no definition has.
  const follows = variable.followsLater && !board?.declared.has(variable.name);
  if (!follows && !instances.waiting.has(variable.name)) return;
  // It may wait for as long as the cell lives, so it must not hold on to the whole load.
  const meet = (key: VariableKey): void => {
    meetKey(instances, key);
    if (follows) follow(cell, undefined, key);
  };
  if (cell.key) meet(cell.key);
  else awaitingKey.set(cell, meet);
}

/** For a shared blackboard, which may have been in use. The variables that the snapshot left out were tuning. */
export function writeShared(load: Load, board: Blackboard, variables: LoadedVariable[], { keys }: Declared): void {
  const saved = new Set(variables.map(({ name }) => name));
  for (const [name, cell] of board.cells.entries()) {
    cell.key = keys.get(name) ?? cell.key;
    if (saved.has(name)) continue;
    resetCell(cell);
    if (!keys.has(name) && !board.declared.has(name) && cell.listeners === null) followAtNextUse(cell);
  }
  for (const variable of variables) writeVariable(load.instances, board.ownCell(variable.name), variable, board);
}
