// The second half of a restore: it writes checked state into a new runner.
import type { Fields } from '../../runtime/base-tasks/saved-fields';
import { Source, type Cell } from '../../runtime/blackboard/cell';
import { hasFactory, initialValueOf } from '../../runtime/blackboard/variable';
import { ARRIVE, HOLDINGS } from '../../runtime/definition/private-hooks';
import { perform } from '../../runtime/engine/commands';
import { embed, embeddedIn, performEmbedded, type Embedder } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import { statusNamed } from '../../runtime/engine/program/status';
import { wake } from '../../runtime/engine/sleep';
import { writeTask, writeWatch } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf, makeCurrent } from '../../runtime/engine/state/task-state';
import { beginTick, keepAwake, setSkipped } from '../../runtime/engine/state/tree-flags';
import { awakenTask, pause, setState, start } from '../../runtime/engine/tree-life-cycle';
import type { ManagedRunner } from '../../runtime/manager/crowd';
import { alignSchedule } from '../../runtime/manager/schedule-saving';
import { resumeRuns } from '../migration/migrate';
import { ownCellsOf } from '../state/fields';
import { summaryOf } from '../state/summary';
import { writeTree } from '../state/table';
import { followDefaults, isTuning } from '../values/tuning';
import { keepContents } from './containers';
import { mappedHoldings } from './entities';
import { inputsOf, readsSharedObject } from './inputs';
import type { Load } from './load';
import { writeVariable } from './load-variables';
import type { LoadedTasks, LoadedTree } from './reader';

/** Gives the function that undoes what hooks have written since the call. */
type Undoable = () => () => void;

/** Puts back all that was saved. `since` is the scheduler's, from a manager's snapshot. */
export function revive(load: Load, runner: ManagedRunner, loaded: LoadedTree, since?: number): void {
  const { saved, variables, startingValues } = loaded;
  writeTree(runner, saved);
  if (startingValues.length > 0)
    runner.blackboard.startingValues = new Map(startingValues.map(({ name, value }) => [name, value]));
  const setVariables = (): void => {
    for (const variable of variables) writeVariable(load.instances, ownCellOf(runner, variable.name), variable);
  };
  const beforeAwakening: Undoable = () => {
    const putBack = keepContents(
      variables.map(({ value }) => value),
      load.isCopy,
    );
    return () => {
      putBack();
      runner.random.write(saved.random);
      // A variable that the snapshot left out had its initial value.
      for (const [, cell] of ownCellsOf(runner)) {
        if (cell.key && !hasFactory(cell.key) && !isTuning(cell)) cell.fill(initialValueOf(cell.key), Source.Initial);
      }
      for (const { name, value, source } of variables) ownCellOf(runner, name).fill(value, source);
      // That may have been the first use of a key.
      setVariables();
    };
  };
  perform(runner, () => {
    setVariables();
    restoreTasks(runner, loaded.root, saved.hasTicked, beforeAwakening);
    alignSchedule(runner.host.scheduler, runner, since);
  });
}

/** A variable that is bound to a param needs no blackboard. */
function ownCellOf(runner: Runner, name: string): Cell {
  const bound = !runner.board && summaryOf(runner.program).bound.find((each) => each[0] === name);
  return bound ? (runner.slots[bound[1]] as Cell) : runner.blackboard.ownCell(name);
}

/** `onAwake` comes first, so that whatever it changes is then overwritten. */
function restoreTasks(runner: Runner, loaded: LoadedTasks, hasTicked: boolean, beforeAwakening: Undoable): void {
  const { nodes, awakening, overrides } = runner.program;
  const { tasks, instances } = loaded;
  for (const { node, saved, tuning } of instances)
    if (tuning.length > 0) followDefaults(saved as Fields, tuning, instanceOf(runner, node), node.facts);
  const undo = overrides.onAwake ? beforeAwakening() : undefined;
  for (const node of awakening) if (tasks[node.index]?.awoken) awakenTask(runner, node);
  undo?.();
  nodes.forEach((node, index) => {
    const record = tasks[index];
    // Setting the variables, or an `onAwake`, may have woken a task that has no saved state.
    if (record || node.isWatched || undo) writeTask(runner, node, record ?? {});
  });
  loaded.watches.forEach((watch) => writeWatch(runner, nodes[watch[0]], watch[1]));
  runner.status = statusNamed(loaded.status);
  setState(runner, loaded.state);
  // From here on, a tree that is awake was woken by the restore, and so must not go back to being skipped.
  if (hasTicked) beginTick(runner);
  for (const { node, saved, inner } of instances) {
    if (inner) {
      const task = makeCurrent(runner, node) as unknown as Embedder;
      embed(task, inner.fit.to.definition);
      performEmbedded(task, (embedded) => {
        restoreTasks(embedded, inner, true, beforeAwakening);
        // Between its ticks an inner tree counts as skipped, so that whatever wakes it wakes the task that runs it.
        setSkipped(embedded, true);
      });
    }
    if (saved !== undefined) makeCurrent(runner, node).onRestore(saved);
  }
}

/** Once every tree is back: lets a tree catch up with what has changed since the save, in the world or in its definition. */
export function arrive(load: Load, runner: Runner, loaded: LoadedTasks): void {
  // A hook may already have swapped the tree, or made it fail.
  if (runner.program === loaded.fit.to && runner.state === loaded.state)
    perform(runner, () => catchUp(load, runner, loaded));
}

function catchUp(load: Load, runner: Runner, { fit, tasks, instances, watches, runs, restartsAs }: LoadedTasks): void {
  const { nodes } = fit.to;
  const { holders, arriving } = summaryOf(fit.to);
  for (const node of load.options.mapEntity ? holders : [])
    makeCurrent(runner, node)[HOLDINGS]!(mappedHoldings(load, runner, node));
  for (const node of arriving) makeCurrent(runner, node)[ARRIVE]!(load);
  for (const [index] of watches)
    if (isStale(runner, nodes[index], tasks[index]?.inputs, load.isAlone)) wake(runner, nodes[index]);
  if (runs) resumeRuns(runner, fit, runs);
  if (restartsAs) {
    start(runner);
    if (restartsAs === 'paused') pause(runner);
    keepAwake(runner);
  }
  for (const { node, inner: loaded } of runner.embedded ? instances : []) {
    const task = instanceOf(runner, node);
    if (loaded && embeddedIn(task)?.program === loaded.fit.to)
      performEmbedded(task, (inner) => catchUp(load, inner, loaded));
  }
}

/** Whether a watch that is not polled has to be asked again. */
function isStale(runner: Runner, node: Node, inputs: string | undefined, isAlone: boolean): boolean {
  if (!node.isWatched || node.isPolled) return false;
  if (inputs !== undefined && inputs !== inputsOf(runner, node)) return true;
  const mayDiffer = inputs === undefined || (isAlone && readsSharedObject(runner, node));
  // A conditional of the user's that fires on every success is not asked on a mere suspicion.
  return mayDiffer && (node.facts.isBuiltIn || instanceOf(runner, node).abortsOn === 'change');
}
