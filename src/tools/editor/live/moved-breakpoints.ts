// A task without an id is known by its number, which changes when a save adds a task above it.
import type { WrittenTree } from '../../../debug/remote/protocol';
import type { RemoteGame } from '../../inspector/live/remote-game';
import { branchOfGame, type Branch } from './branch';
import { pairsOf } from './pairing';

/** Gives the id that a task of `before` has in `after`, or nothing if the task is gone. */
export type IdAfter = (id: string) => string | undefined;

export function idsAfter(before: WrittenTree, after: WrittenTree): IdAfter {
  const ids = new Map<string, string | undefined>(before.tasks.map(({ id }) => [id, undefined]));
  notePairs(branchOfGame(before), branchOfGame(after), ids);
  // The ids inside a dynamic subtree are in neither version.
  return (id) => (ids.has(id) ? ids.get(id) : id);
}

/** Takes each breakpoint along with its task into the next version of a tree. That of a deleted task is removed. */
export function moveBreakpoints({ transport, probes, status }: RemoteGame, tree: string, idAfter: IdAfter): void {
  if (!transport || !probes) return;
  const hasMoved = (one: { tree: string; task: string }): boolean =>
    one.tree === tree && idAfter(one.task) !== one.task;
  const isKept = ({ task }: { task: string }): boolean => idAfter(task) !== undefined;
  const [moved, movedForAll] = [status.breakpoints.filter(hasMoved), status.inAnyAgent.filter(hasMoved)];
  // All are taken off first, since one may move to the place of another.
  for (const { task, trigger } of moved) transport.toggleBreakpoint(tree, task, trigger);
  for (const { task } of movedForAll) probes.breakInAnyAgent(tree, task, false);
  for (const { task, trigger } of moved.filter(isKept)) transport.toggleBreakpoint(tree, idAfter(task)!, trigger);
  for (const { task } of movedForAll.filter(isKept)) probes.breakInAnyAgent(tree, idAfter(task)!, true);
}

function notePairs(before: Branch | undefined, after: Branch | undefined, ids: Map<string, string | undefined>): void {
  if (!before || !after) return;
  pairsOf(before, after).forEach((now, was) => {
    ids.set(was.key, now.key);
    notePairs(was.inner?.root, now.inner?.root, ids);
  });
}
