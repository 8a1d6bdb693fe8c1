// Copies the variables of a blackboard to a tape, and puts them back into the same cells, without telling any listener.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { Cell, Source } from '../../runtime/blackboard/cell';
import { Cells, slotsOf } from '../../runtime/blackboard/cells';
import type { Tape } from '../../runtime/common/tape';
import type { ContentCopier } from './contents';

/** Returns the name of the variable that holds what the copier has refused, if it has. */
export function copyBoard(board: Blackboard, tape: Tape, contents: ContentCopier): string | undefined {
  const { slotted, others } = board.cells;
  tape.write(board.declared);
  for (let slot = 0; slot < slotted.length; slot++) copyCell(slotted[slot], tape, contents);
  tape.write(others?.size ?? 0);
  if (others !== null) copyOthers(others, tape, contents);
  return contents.refused && nameOf(board, contents.refused.holder);
}

function copyOthers(others: Map<string, Cell>, tape: Tape, contents: ContentCopier): void {
  others.forEach((cell, name) => {
    tape.write(name);
    copyCell(cell, tape, contents);
  });
}

function copyCell(cell: Cell | undefined, tape: Tape, contents: ContentCopier): void {
  tape.write(cell);
  if (cell === undefined) return;
  tape.write(cell.key);
  tape.write(cell.source);
  tape.write(cell.value);
  if (typeof cell.value !== 'object') return;
  contents.copy(cell.value, cell);
  if (cell.key) contents.checkInitial(cell.key, cell);
}

function nameOf({ cells }: Blackboard, wanted: unknown): string | undefined {
  return cells.entries().find(([, cell]) => cell === wanted)?.[0];
}

export function putBoardBack(board: Blackboard, tape: Tape): void {
  const declared = tape.read<Blackboard['declared']>();
  if (declared !== board.declared) redeclare(board, declared);
  const { cells } = board;
  const { slotted } = cells;
  for (let slot = 0; slot < slotted.length; slot++) {
    // A cell that is newer than the checkpoint stays, since a later checkpoint may have it.
    const cell = readCell(tape);
    if (cell) slotted[slot] = cell;
    else slotted[slot]?.forget();
  }

  const count = tape.read<number>();
  if (count > 0 || cells.others !== null) putOthersBack((cells.others ??= new Map()), count, tape);
}

function putOthersBack(others: Map<string, Cell>, count: number, tape: Tape): void {
  const start = tape.position;
  let isSame = others.size === count;
  for (let index = 0; index < count && isSame; index++) isSame = others.get(tape.read()) === readCell(tape);
  if (isSame) return;
  others.forEach((cell, name) => unuse(cell) ?? others.delete(name));
  tape.seek(start);
  for (let index = 0; index < count; index++) others.set(tape.read(), readCell(tape)!);
}

function readCell(tape: Tape): Cell | undefined {
  const cell = tape.read<Cell | undefined>();
  if (cell === undefined) return undefined;
  cell.key = tape.read();
  const source = tape.read<Source>();
  cell.fill(tape.read(), source);
  return cell;
}

/** Makes a variable as it was before its first use. Returns the cell if that has to stay, because it has listeners. */
export function unuse(cell: Cell): Cell | undefined {
  cell.forget();
  return cell.listeners === null ? undefined : cell;
}

/** Undoes a swap's change of keys. */
function redeclare(board: Blackboard, declared: Blackboard['declared']): void {
  const entries = board.cells.entries();
  board.declared = declared;
  board.cells = new Cells(slotsOf(declared));
  for (const [name, cell] of entries) board.cells.set(name, cell);
}
