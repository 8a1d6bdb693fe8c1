// Gives a variable that is still tuning the initial value of its new key, after a swap or a load.
import { awaitingKey, Source, type Cell } from '../../runtime/blackboard/cell';
import { hasFactory, initialValueOf, type VariableKey } from '../../runtime/blackboard/variable';
import { isMarked, markedCells } from '../values/game-objects';
import { isOutdated, isTuning, noteAsNew, noteChanged } from '../values/tuning';

/** `old` is the key that the variable had, if that is known. Listeners hear of a new value. */
export function follow(cell: Cell, old: VariableKey | undefined, key: VariableKey): void {
  const follows = isTuning(cell);
  cell.key = key;
  if (cell.source !== Source.Initial || (old && old.initial === key.initial)) return;
  if (!follows) return noteChanged(cell.value, key);
  const hasGainedFactory = old && !hasFactory(old) && hasFactory(key);
  if (hasGainedFactory || isOutdated(cell.value, key)) cell.change(initialValueOf(key), Source.Initial);
}

/** The keys that `followAtNextUse` has taken away. */
export const formerKeys = new WeakMap<Cell, VariableKey>();

/** For a variable that only functions use. Its new key is not known until one of them does. */
export function followAtNextUse(cell: Cell): void {
  const { key: old } = cell;
  if (!old || !isTuning(cell)) return;
  if (isMarked(cell)) markedCells.add(cell);
  noteAsNew(cell.value);
  formerKeys.set(cell, old);
  cell.key = undefined;
  awaitingKey.set(cell, (key) => follow(cell, old, key));
}
