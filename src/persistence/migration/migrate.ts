// Moves the runs, cursors and watches of a tree to another version of it. A swap and a load both do so through this file.
import type { Service } from '../../runtime/base-tasks/service';
import { isActive } from '../../runtime/common/status';
import { abort, enterAt, start } from '../../runtime/engine/life-cycle';
import { Mode, type Node } from '../../runtime/engine/program/node';
import { Status } from '../../runtime/engine/program/status';
import type { TaskRecord, WatchRecord } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import {
  forcedResultOf,
  isRunning,
  makeCurrent,
  serviceTimeOf,
  setCursor,
  setServiceTime,
} from '../../runtime/engine/state/task-state';
import { isHalted, keepAwake, setInterrupted } from '../../runtime/engine/state/tree-flags';
import { awaken } from '../../runtime/engine/tree-life-cycle';
import { hasChildren, type Match } from './match';

/** What becomes of a task of the new tree. */
export const enum Run {
  None,
  Continues,
  /** A task that continues has moved below it, or its own class was reloaded. */
  Starts,
}

/** The state of a tree's tasks, by their index. */
export interface Tasks<Task extends TaskRecord> {
  tasks: readonly (Task | undefined)[];
  watches: WatchRecord[];
}

/** `tasks` are the earlier ones. One whose class was `reloaded` ends its run, and begins another in the new tree. */
export function planRuns(
  { to: { nodes }, origins }: Match,
  { tasks }: Tasks<TaskRecord>,
  reloaded?: ReadonlySet<Node>,
): Run[] {
  const phases = origins.map((origin) => tasks[origin]?.phase);
  const runs = nodes.map((node) => (!phases[node.index] ? Run.None : reloaded?.has(node) ? Run.Starts : Run.Continues));
  for (let index = nodes.length - 1; index > 0; index--) {
    if (runs[index] !== Run.None) runs[nodes[index].parent!.index] ||= Run.Starts;
  }
  // A parent that runs one child at a time keeps the first, and one that holds its result keeps none.
  for (const { index, facts, children } of nodes) {
    let room = runs[index] === Run.None || phases[index] === 'holding' ? 0 : facts.isParallel ? Infinity : 1;
    for (const child of children) if (runs[child.index] !== Run.None && room-- <= 0) runs[child.index] = Run.None;
  }
  return runs;
}

/** The state of the earlier tasks, by the indexes of those that continue them. */
export function moveTasks<Task extends TaskRecord>(
  state: Tasks<Task>,
  match: Match,
  runs: readonly Run[],
): Tasks<Task> {
  const { to, origins } = match;
  const tasks = to.nodes.map((node) => {
    let record = state.tasks[origins[node.index]];
    // A run that is dropped without its `onEnd` cannot tidy its fields, so the task comes back as one that has never run.
    if (record?.phase) {
      const continues = runs[node.index] === Run.Continues;
      record = continues ? { ...record, child: cursorFor(node, record, match) } : ({ awoken: record.awoken } as Task);
    }
    return match.tuned.has(node) ? { ...record!, changed: true } : record;
  });
  const successors = new Map(origins.map((origin, index) => [origin, index]));
  const watches = state.watches.flatMap(([index, answer]): WatchRecord[] =>
    successors.has(index) ? [[successors.get(index)!, answer]] : [],
  );
  return { tasks, watches };
}

/** A sequence or a selector goes on after the last child that it had finished with. */
function cursorFor(node: Node, { child = 0 }: TaskRecord, { origins, formerChildren }: Match): number {
  const former = formerChildren[origins[node.index]];
  if (node.mode !== Mode.InOrder || hasChildren(node, former, origins)) return Math.min(child, node.children.length);
  const done = new Set(former.slice(0, child));
  return node.children.reduce((next, { index, place }) => (done.has(origins[index]) ? place + 1 : next), 0);
}

/** Once the moved state is written: starts what has to start, and sees that nothing sleeps through the change. */
export function resumeRuns(runner: Runner, { to, tuned }: Match, runs: readonly Run[]): void {
  keepAwake(runner);
  if (isActive(runner)) awaken(runner);
  for (const node of to.services) {
    if (!tuned.has(node) || runs[node.index] !== Run.Continues) continue;
    const { interval, deviation } = makeCurrent(runner, node) as unknown as Service;
    setServiceTime(runner, node, Math.min(serviceTimeOf(runner, node), runner.now + interval.value + deviation.value));
  }
  for (const node of to.nodes) if (!isHalted(runner)) resume(runner, node, runs);
  // A halted tree starts no new parent, and the stop that follows reaches only what the root leads to.
  for (const node of isHalted(runner) ? [...to.nodes].reverse() : []) {
    if (node.parent && isRunning(runner, node) && !isRunning(runner, node.parent)) abort(runner, node, null);
  }
}

/** Points a running parent at its running child. A parent that was not running starts there, as after a conditional abort. */
function resume(runner: Runner, node: Node, runs: readonly Run[]): void {
  const child = node.children.find(({ index }) => runs[index] !== Run.None);
  if (runs[node.index] !== Run.Starts) {
    if (child && !node.facts.isParallel) setCursor(runner, node, child.place);
    return;
  }
  if (child) enterAt(runner, node, child.place);
  else start(runner, node);
  // A new guard may have said no, which has to abort the children that moved below it.
  if (forcedResultOf(runner, node) !== Status.None) setInterrupted(runner, true);
}
