import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { Cell } from '../../runtime/blackboard/cell';
import { Listeners } from '../../runtime/common/listeners';
import { showValue } from '../view/shown-value';
import type { Moment } from './moment';

/** Tells the value of each variable that lives on a blackboard, and then every change. Returns what stops this. */
export function tapBoard(board: Blackboard, tell: (name: string, value: string) => void): () => void {
  const removers = new Map<Cell, () => void>();
  const follow = (name: string, cell: Cell): void => {
    // The cell is read anew, since an earlier listener may have changed it again.
    const tellValue = (): void => tell(name, showValue(cell.value));
    if (!removers.has(cell)) removers.set(cell, cell.audience.add(tellValue));
    if (cell.hasValue) tellValue();
  };
  for (const [name, cell] of board.cells.entries()) follow(name, cell);
  const stop = (board.cellListeners ??= new Listeners()).add(follow);
  return () => {
    stop();
    removers.forEach((remove) => remove());
  };
}

/** Tells which of the `known` variables a rewind has taken off a blackboard, by going back to before their first use. */
export function tellMissing(
  board: Blackboard,
  known: ReadonlyMap<string, string>,
  tell: (name: string, value: string) => void,
): void {
  for (const name of Array.from(known.keys())) {
    if (board.cells.get(name)?.hasValue) continue;
    const key = board.declared.get(name);
    tell(name, key && typeof key.initial !== 'function' ? showValue(key.initial) : 'not made yet');
  }
}

/** Tells the objects on a blackboard that have changed inside, or that `known` does not yet have as tracked. */
export function trackObjects(board: Blackboard, known: Moment, tell: (name: string, value: string) => void): void {
  for (const [name, cell] of board.cells.entries()) {
    if (!cell.hasValue || typeof cell.value !== 'object' || cell.value === null) continue;
    const value = showValue(cell.value);
    if (value !== known.variables.get(name) || known.readAt.has(name)) tell(name, value);
  }
}
