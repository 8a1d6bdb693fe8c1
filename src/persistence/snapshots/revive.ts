// The second half of a restore: it writes checked state into a new runner.
import type { Fields } from '../../runtime/base-tasks/saved-fields';
import { Source } from '../../runtime/blackboard/cell';
import { hasFactory, initialValueOf } from '../../runtime/blackboard/variable';
import { ARRIVE, HOLDINGS } from '../../runtime/definition/private-hooks';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import { perform } from '../../runtime/engine/commands';
import { embed, embeddedIn, performEmbedded, type Embedder } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import { statusNamed } from '../../runtime/engine/program/status';
import { wake } from '../../runtime/engine/sleep';
import { writeTask, writeWatch } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import { hasHookState, instanceOf, makeCurrent } from '../../runtime/engine/state/task-state';
import { beginTick, keepAwake, setSkipped } from '../../runtime/engine/state/tree-flags';
import { awakenTask, pause, setState, start } from '../../runtime/engine/tree-life-cycle';
import type { ManagedRunner } from '../../runtime/manager/crowd';
import { alignSchedule } from '../../runtime/manager/schedule-saving';
import { resumeRuns } from '../migration/migrate';
import { TREE_ROWS, TREE_STATE } from '../state/table';
import { followDefaults, isTuning } from '../values/tuning';
import { inputsOf, readsSharedObject } from './inputs';
import { keepContents, writeVariables } from './load-variables';
import type { LoadedTasks, LoadedTree, Reader } from './reader';

/** Gives the function that undoes what hooks have written since the call. */
type Undoable = () => () => void;

/** Puts back all that was saved. `since` is the scheduler's, from a manager's snapshot. */
export function revive(runner: ManagedRunner, loaded: LoadedTree, { values }: Reader, since?: number): void {
  const { saved, variables, startingValues } = loaded;
  for (const [key, row] of TREE_ROWS) row.write(runner, saved[key]);
  if (startingValues.length > 0)
    runner.blackboard.startingValues = new Map(startingValues.map(({ name, value }) => [name, value]));
  const setVariables = (): void =>
    void (variables.length > 0 && writeVariables(runner.blackboard, variables, values.instances));
  const beforeAwakening: Undoable = () => {
    const putBack = keepContents(variables, values.copies);
    return () => {
      putBack();
      TREE_STATE.random.write(runner, saved.random);
      // A variable that the snapshot left out had its initial value.
      for (const [, cell] of runner.variables?.cells.entries() ?? []) {
        if (cell.key && !hasFactory(cell.key) && !isTuning(cell)) cell.fill(initialValueOf(cell.key), Source.Initial);
      }
      for (const { name, value, source } of variables) runner.blackboard.ownCell(name).fill(value, source);
      // That may have been the first use of a key.
      setVariables();
    };
  };
  perform(runner, () => {
    setVariables();
    restoreTasks(runner, loaded, saved.hasTicked, beforeAwakening);
    alignSchedule(runner.host.scheduler, runner, since);
  });
}

/** `onAwake` comes first, so that whatever it changes is then overwritten. */
function restoreTasks(runner: Runner, loaded: LoadedTasks, hasTicked: boolean, beforeAwakening: Undoable): void {
  const { nodes, instanced, overrides } = runner.program;
  const { tasks } = loaded;
  for (const node of instanced) {
    const { saved, tuning } = tasks[node.index] ?? {};
    if (tuning?.length) followDefaults(saved as Fields, tuning, instanceOf(runner, node), node.facts);
  }
  const undo = overrides.onAwake ? beforeAwakening() : undefined;
  for (const node of nodes) if (tasks[node.index]?.awoken && hasHookState(node)) awakenTask(runner, node);
  undo?.();
  for (const node of nodes) writeTask(runner, node, tasks[node.index] ?? {});
  for (const [index, answer] of loaded.watches) writeWatch(runner, nodes[index], answer);
  runner.status = statusNamed(loaded.status);
  setState(runner, loaded.state);
  // From here on, a tree that is awake was woken by the restore, and so must not go back to being skipped.
  if (hasTicked) beginTick(runner);
  for (const node of instanced) {
    const record = tasks[node.index];
    if (record?.inner) restoreSubtree(makeCurrent(runner, node) as unknown as Embedder, record.inner, beforeAwakening);
    if (record && 'saved' in record) makeCurrent(runner, node).onRestore(record.saved);
  }
}

function restoreSubtree(task: Embedder, loaded: LoadedTasks, beforeAwakening: Undoable): void {
  embed(task, loaded.fit.to.definition);
  performEmbedded(task, (inner) => {
    restoreTasks(inner, loaded, true, beforeAwakening);
    // Between its ticks an inner tree counts as skipped, so that whatever wakes it wakes the task that runs it.
    setSkipped(inner, true);
  });
}

/** Once every tree is back: lets a tree catch up with what has changed since the save, in the world or in its definition. */
export function arrive(runner: Runner, loaded: LoadedTasks, reader: Reader): void {
  // A hook may already have swapped the tree, or made it fail.
  if (runner.program === loaded.fit.to && runner.state === loaded.state)
    perform(runner, () => catchUp(runner, loaded, reader));
}

function catchUp(runner: Runner, { fit, tasks, watches, runs, restartsAs }: LoadedTasks, reader: Reader): void {
  const { nodes, instanced } = fit.to;
  for (const node of instanced) {
    const task = makeCurrent(runner, node);
    if (reader.options.mapEntity) task[HOLDINGS]?.(reader.entities.holdingsOf(runner, node));
    task[ARRIVE]?.(reader);
  }
  for (const [index] of watches)
    if (isStale(runner, nodes[index], tasks[index]?.inputs, reader.isAlone)) wake(runner, nodes[index]);
  if (runs) resumeRuns(runner, fit, runs);
  if (restartsAs) {
    start(runner);
    if (restartsAs === 'paused') pause(runner);
    keepAwake(runner);
  }
  for (const node of runner.embedded ? instanced : []) {
    const [task, loaded] = [instanceOf(runner, node), tasks[node.index]?.inner];
    if (loaded && embeddedIn(task)?.program === loaded.fit.to)
      performEmbedded(task, (inner) => catchUp(inner, loaded, reader));
  }
}

/** Whether a watch that is not polled has to be asked again. */
function isStale(runner: Runner, node: Node, inputs: string | undefined, isAlone: boolean): boolean {
  if (!node.isWatched || node.isPolled) return false;
  if (inputs !== undefined && inputs !== inputsOf(runner, node)) return true;
  const mayDiffer = inputs === undefined || (isAlone && readsSharedObject(runner, node));
  // A conditional of the user's that fires on every success is not asked on a mere suspicion.
  return mayDiffer && (!!builtInTypeOf(node.info.spec.taskClass) || instanceOf(runner, node).abortsOn === 'change');
}
