// A task without an id is known by its number, which changes when a save adds a task above it.
import type { WrittenTree } from '../../../debug/remote/protocol';
import type { RemoteGame } from '../../inspector/live/remote-game';
import { branchOfGame, type Branch } from './branch';
import { pairsOf } from './pairing';

/** Takes each breakpoint along with its task into the next version of a tree. That of a deleted task is removed. */
export function moveBreakpoints(game: RemoteGame, before: WrittenTree, after: WrittenTree): void {
  const { transport, probes } = game;
  const [breakpoints, inAnyAgent] = [game.status.breakpoints, game.status.inAnyAgent];
  if (!transport || !probes || breakpoints.length + inAnyAgent.length === 0) return;
  const ids = new Map<string, string>();
  notePairs(branchOfGame(before), branchOfGame(after), ids);
  // The ids inside a dynamic subtree are in neither version.
  const known = new Set(before.tasks.map(({ id }) => id));
  const hasMoved = ({ tree, task }: { tree: string; task: string }): boolean =>
    tree === before.name && known.has(task) && ids.get(task) !== task;

  // All are taken off first, since one may move to the place of another.
  const [moved, movedForAll] = [breakpoints.filter(hasMoved), inAnyAgent.filter(hasMoved)];
  for (const { tree, task, trigger } of moved) transport.toggleBreakpoint(tree, task, trigger);
  for (const { tree, task } of movedForAll) probes.breakInAnyAgent(tree, task, false);
  for (const { tree, task, trigger } of moved)
    if (ids.has(task)) transport.toggleBreakpoint(tree, ids.get(task)!, trigger);
  for (const { tree, task } of movedForAll) if (ids.has(task)) probes.breakInAnyAgent(tree, ids.get(task)!, true);
}

function notePairs(before: Branch | undefined, after: Branch | undefined, ids: Map<string, string>): void {
  if (!before || !after) return;
  pairsOf(before, after).forEach((now, was) => {
    ids.set(was.key, now.key);
    notePairs(was.inner?.root, now.inner?.root, ids);
  });
}
