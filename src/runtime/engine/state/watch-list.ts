// An agent's watches, in the order in which they were recorded. `place` is a position in that list.
//
// A dropped watch leaves a gap, and each watched task notes its own place, so that dropping one takes constant time
// however long the list is. The list has room for every watch twice, and its gaps are closed when it is full.
import type { Node } from '../program/node';
import type { Status } from '../program/status';
import { Shift, TaskBits, WatchList } from './layout';
import type { Runner } from './runner';

/** Null for a gap. */
export function watchedNode(runner: Runner, place: number): Node | null {
  const entry = runner.ints[listOf(runner) + place];
  return entry === WatchList.Gap ? null : runner.program.nodes[entry >> Shift.WatchedNode];
}

export function recordedAnswer(runner: Runner, place: number): Status {
  return runner.ints[listOf(runner) + place] & TaskBits.Result;
}

export function replaceWatch(runner: Runner, place: number, node: Node, answer: Status): void {
  runner.ints[listOf(runner) + place] = (node.index << Shift.WatchedNode) | answer;
  runner.ints[runner.base + node.watchSlot] = place;
}

/** Adds a watch at the end of the list, for a task that has none. */
export function recordWatch(runner: Runner, node: Node, answer: Status): void {
  if (runner.watchCount === runner.program.watchCapacity) closeGaps(runner);
  replaceWatch(runner, runner.watchCount++, node, answer);
}

/** From `place` in the list on, drops the watches of the nodes from `first` up to, but not including, `end`. */
export function dropWatches(runner: Runner, place: number, first: number, end: number): void {
  const { ints, base } = runner;
  const list = listOf(runner);
  let count = runner.watchCount;
  // It goes through those nodes or through the list, whichever is shorter.
  if (end - first < count - place) {
    for (let index = first; index < end; index++) {
      const node = runner.program.nodes[index];
      const at = node.isWatched ? ints[base + node.watchSlot] : -1;
      // A task's note of its place outlives its watch, so the list has the last word.
      if (at >= place && at < count && ints[list + at] >> Shift.WatchedNode === index) ints[list + at] = WatchList.Gap;
    }
  } else {
    for (let at = place; at < count; at++) {
      const index = ints[list + at] >> Shift.WatchedNode;
      if (index >= first && index < end) ints[list + at] = WatchList.Gap;
    }
  }
  while (count > 0 && ints[list + count - 1] === WatchList.Gap) count--;
  runner.watchCount = count;
}

export function dropAllWatches(runner: Runner): void {
  runner.watchCount = 0;
}

function closeGaps(runner: Runner): void {
  let kept = 0;
  for (let place = 0; place < runner.watchCount; place++) {
    const node = watchedNode(runner, place);
    if (node !== null) replaceWatch(runner, kept++, node, recordedAnswer(runner, place));
  }
  runner.watchCount = kept;
}

function listOf(runner: Runner): number {
  return runner.base + runner.program.nodes.length;
}
