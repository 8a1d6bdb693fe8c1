// The second half of a restore: it writes checked state into a new runner.
import { initialValueOf } from '../../runtime/blackboard/variable';
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { TaskError } from '../../runtime/common/task-error';
import { ARRIVE, type Arrival } from '../../runtime/definition/private-hooks';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import { perform } from '../../runtime/engine/commands';
import { embed, embeddedIn, performEmbedded, type Embedder } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import { statusNamed } from '../../runtime/engine/program/status';
import { wake } from '../../runtime/engine/sleep';
import { writeTask, writeWatch } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import { hasHookState, instanceOf, makeCurrent } from '../../runtime/engine/state/task-state';
import { beginTick, isHalted, keepAwake, setEnabled, setSkipped } from '../../runtime/engine/state/tree-flags';
import { awaken, awakenTask, pause, setState, start } from '../../runtime/engine/tree-life-cycle';
import type { ManagedRunner } from '../../runtime/manager/crowd';
import { alignSchedule, writeSchedule } from '../../runtime/manager/schedule-saving';
import { abortOrphans, adopt } from '../reload/swap';
import { inputsOf, readsSharedObject } from './inputs';
import type { FittedTasks, FittedTree } from './reader';
import { isActive } from './soundness';
import { restoredEntities, type SavedVariables } from './variables';

/** Puts back all that was saved. `since` is the scheduler's, from a manager's snapshot. */
export function revive(runner: ManagedRunner, saved: FittedTree, since?: number): void {
  const { scheduler } = runner.host;
  const setOwn = (): void => {
    runner.random.write(saved.random);
    for (const [name, value] of saved.variables) runner.blackboard.ownCell(name).fill(value);
  };
  runner.time = saved.time;
  runner.deltaTime = saved.deltaTime;
  writeSchedule(scheduler, runner, saved);
  setEnabled(runner, saved.enabled);
  if (saved.error) runner.error = new TaskError(saved.error[0], new Error(saved.error[1]));
  if (saved.startingValues.length > 0) {
    runner.blackboard.startingValues = new Map(saved.startingValues.map(([name, value]) => [name, value]));
  }
  perform(runner, () => {
    setOwn();
    restoreTasks(runner, saved, saved.hasTicked ?? (saved.time > 0 || !!saved.tasks[0]?.phase), setOwn);
    alignSchedule(scheduler, runner, since);
  });
  if (runner.variables) markEntities(runner.variables, saved.variables);
}

export function markEntities(board: Blackboard, variables: SavedVariables<unknown>): void {
  for (const [name, , holdsEntity] of variables) if (holdsEntity) restoredEntities.add(board.ownCell(name));
}

/** `onAwake` comes first, so that whatever it changes is then overwritten. */
function restoreTasks(runner: Runner, saved: FittedTasks, hasTicked: boolean, setOwn: () => void): void {
  const { nodes, instanced, overrides } = runner.program;
  const { tasks } = saved;
  for (const node of nodes) if (tasks[node.index]?.awoken && hasHookState(node)) awakenTask(runner, node);
  if (overrides.onAwake && !runner.host.outer) {
    // A variable that the snapshot left out had its initial value.
    for (const [, cell] of runner.variables?.cells.entries() ?? []) {
      if (cell.key && typeof cell.key.initial !== 'function') cell.fill(initialValueOf(cell.key));
    }
  }
  if (overrides.onAwake) setOwn();
  for (const node of nodes) writeTask(runner, node, tasks[node.index] ?? {});
  for (const [index, answer] of saved.watches) writeWatch(runner, nodes[index], answer);
  runner.status = statusNamed(saved.status);
  setState(runner, saved.state);
  // From here on, a tree that is awake was woken by the restore, and so must not go back to being skipped.
  if (hasTicked) beginTick(runner);
  for (const node of instanced) {
    const record = tasks[node.index];
    if (!record || !('saved' in record)) continue;
    const task = makeCurrent(runner, node);
    if (node.facts.embedsTree) restoreSubtree(task as unknown as Embedder, record.saved as FittedTasks, setOwn);
    else task.onRestore(record.saved);
  }
}

function restoreSubtree(task: Embedder, saved: FittedTasks, setOwn: () => void): void {
  embed(task, saved.program.definition);
  performEmbedded(task, (inner) => {
    restoreTasks(inner, saved, true, setOwn);
    // Between its ticks an inner tree counts as skipped, so that whatever wakes it wakes the task that runs it.
    setSkipped(inner, true);
  });
}

/** Calls `work` for a restored tree and then for each of its dynamic subtrees. */
function visit(runner: Runner, saved: FittedTasks, work: (runner: Runner, saved: FittedTasks) => void): void {
  work(runner, saved);
  if (!runner.embedded) return;
  for (const node of saved.program.instanced) {
    const [task, inner] = [instanceOf(runner, node), saved.tasks[node.index]?.saved as FittedTasks | undefined];
    if (inner?.program && embeddedIn(task)?.program === inner.program) {
      performEmbedded(task, (embedded) => visit(embedded, inner, work));
    }
  }
}

/** Once every tree is back: lets a tree catch up with what has changed since the save, in the world or in its definition. */
export function arrive(outer: Runner, fitted: FittedTasks, arrival: Arrival): void {
  const catchUp = (runner: Runner, saved: FittedTasks): void => {
    const { nodes, instanced } = saved.program;
    for (const node of instanced) makeCurrent(runner, node)[ARRIVE]?.(arrival);
    for (const [index] of saved.watches) {
      if (isStale(runner, nodes[index], saved.tasks[index]?.inputs, arrival)) wake(runner, nodes[index]);
    }
    if (saved.fates && isActive(saved)) {
      awaken(runner);
      for (const node of nodes) adopt(runner, node, saved.fates);
      if (isHalted(runner)) abortOrphans(runner);
    }
    if (saved.restartsAs) start(runner);
    if (saved.restartsAs === 'paused') pause(runner);
    if (saved.fates || saved.restartsAs) keepAwake(runner);
  };
  // A hook may already have swapped the tree, or made it fail.
  if (outer.program !== fitted.program || outer.state !== fitted.state) return;
  perform(outer, () => visit(outer, fitted, catchUp));
}

/** Whether a watch that is not polled has to be asked again. */
function isStale(runner: Runner, node: Node, inputs: string | undefined, { isAlone }: Arrival): boolean {
  if (!node.isWatched || node.isPolled) return false;
  if (inputs !== undefined && inputs !== inputsOf(runner, node)) return true;
  const mayDiffer = inputs === undefined || (isAlone && readsSharedObject(runner, node));
  // A conditional of the user's that fires on every success is not asked on a mere suspicion.
  return mayDiffer && (!!builtInTypeOf(node.info.spec.taskClass) || instanceOf(runner, node).abortsOn !== 'success');
}
