// Moves a live agent to another program. The instances move as they are, and the rest as in a load.
import type { Fields } from '../../runtime/base-tasks/saved-fields';
import { redeclare } from '../../runtime/blackboard/tree-blackboard';
import { isActive } from '../../runtime/common/status';
import { ARRIVE, UNCHANGED, type Arrival } from '../../runtime/definition/private-hooks';
import { overridesOf, withSettings } from '../../runtime/definition/settings';
import { outermostOf, performEmbedded, rebindEmbedded } from '../../runtime/engine/embedded-tree';
import { attachTask, bindTasks, connect, createTask, unbindTasks } from '../../runtime/engine/instances';
import { abortWithoutChildren } from '../../runtime/engine/life-cycle';
import { linkTask } from '../../runtime/engine/link';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import type { TaskInstance } from '../../runtime/engine/program/task-instance';
import {
  readInstance,
  readTask,
  readWatches,
  writeInstance,
  writeTask,
  writeWatch,
  type TaskRecord,
} from '../../runtime/engine/state/records';
import { changeProgram, destroyedTwinOf, type Runner } from '../../runtime/engine/state/runner';
import { hasHookState, instanceOf, isRunning, makeCurrent } from '../../runtime/engine/state/task-state';
import { trace } from '../../runtime/engine/trace';
import { awaken, destroyTask, start } from '../../runtime/engine/tree-life-cycle';
import { isUnchanged } from '../migration/match';
import { moveTasks, planRuns, resumeRuns, Run, type Tasks } from '../migration/migrate';
import { fieldsOf } from '../state/fields';
import { constantsOf, keysOf, summaryOf } from '../state/summary';
import { isSame } from '../values/kinds';
import { followDefaults } from '../values/tuning';
import { swapPlansFrom, type SwapPlan } from './plan';
import { followVariables } from './variables';

/** It is a command: no hook of the tree is on the call stack. */
export function swap(runner: Runner, to: Program): void {
  const from = runner.program;
  if (from === to) return;
  const plan = swapPlansFrom(from)(to);
  const { origins, reloaded, donors } = plan;
  // The instances are made first of all, so that a constructor that throws leaves the old tree whole.
  const fresh = to.instanced.map((node) => createTask(node, runner));
  const runs = planRuns(plan, readTasks(runner), reloaded);
  abortOthers(runner, from.nodes[0], new Set(origins.filter((_, index) => runs[index] === Run.Continues)));

  // An old instance is reused if its class is the same. Otherwise only what it saves carries over.
  const carried = to.instanced.flatMap((node, slot): [Node, unknown][] => {
    const old = from.nodes[origins[node.index]];
    return reloaded.has(node) && old.taskSlot >= 0 ? [[node, saveFor(runner, old, node, fresh[slot])]] : [];
  });
  const continued = new Set(donors);
  for (const node of from.nodes) if (!continued.has(node) && hasHookState(node)) destroyTask(runner, node);
  const top = outermostOf(runner);
  const keys = keysOf(top);
  const nowhere = destroyedTwinOf(runner);
  for (const node of from.instanced) linkTask(instanceOf(runner, node), node, nowhere);
  const views = new Map(runner.extras?.views);
  runner.extras?.views?.clear();
  views.forEach((view, node) => linkTask(view, node, nowhere));
  runner.slots = to.emptySlots.map((_, slot) => {
    const node = to.instanced[slot];
    const old = node && donors[node.index];
    return old && old.taskSlot >= 0 ? reuse(runner, old, node, fresh[slot]) : (fresh[slot] ?? null);
  });

  moveState(runner, plan, runs);
  // A dynamic subtree has neither settings nor variables of its own.
  if (runner === top) {
    runner.settings = withSettings(to.definition.settings, overridesOf(runner.settings));
    runner.host.relabelled?.(runner);
    if (runner.variables) redeclare(runner.variables, to.definition.summary.variables);
  }
  unbindTasks(runner);
  bindTasks(runner);
  // What `findTasks` has given the game in place of a shared task goes on standing for it.
  for (const node of to.nodes) {
    const view = views.get(donors[node.index]!);
    if (!view) continue;
    connect(runner, node, attachTask(view, node, runner));
    runner.extras!.views!.set(node, view);
  }
  rebindEmbedded(runner);
  trace(runner, 'swap', null);
  const successors = followVariables(top, keys, plan.successors);
  if (successors.size > 0) swapEmbedded(runner, successors);

  if (isActive(runner)) awaken(runner);
  for (const [node, saved] of carried) makeCurrent(runner, node).onRestore(saved);
  // The constants of the old definition are no longer in any param.
  const arrival: Arrival = {
    ...UNCHANGED,
    isStray: (value) => constantsOf(from.definition).has(value as object),
    isSame,
  };
  for (const node of summaryOf(to).arriving) makeCurrent(runner, node)[ARRIVE]!(arrival);
  // A tree that sleeps through an identical swap keeps its clock to the last bit.
  if (!isUnchanged(plan)) resumeRuns(runner, plan, runs);
  revive(runner);
}

/** Swaps the dynamic subtrees that run one of these definitions, at any depth. Returns whether there was any. */
export function swapEmbedded(runner: Runner, successors: SwapPlan['successors']): boolean {
  let hasSwapped = false;
  runner.embedded?.forEach((_, task) =>
    performEmbedded(task, (inner) => {
      const next = successors.get(inner.program.definition);
      if (next) swap(inner, inner.host.programOf(next));
      hasSwapped = swapEmbedded(inner, successors) || hasSwapped || next !== undefined;
    }),
  );
  return hasSwapped;
}

/** Starts a tree that an error has halted, since the new code may have mended that. */
export function revive(runner: Runner): void {
  if (runner.state === 'error' && !runner.host.outer) start(runner);
}

function abortOthers(runner: Runner, node: Node, staying: ReadonlySet<number>): void {
  if (!isRunning(runner, node)) return;
  for (const child of node.children) abortOthers(runner, child, staying);
  if (!staying.has(node.index)) abortWithoutChildren(runner, node, null);
}

/** What the instance of `old` hands on to `fresh`, an instance of its reloaded class. */
function saveFor(runner: Runner, old: Node, node: Node, fresh: TaskInstance): unknown {
  const task = makeCurrent(runner, old);
  if (old.overrides.onSave) return task.onSave();
  const all = fieldsOf(task, old);
  const fields: Fields = Object.fromEntries(all);
  const tuning = all.flatMap(([name, , isTuning]) => (isTuning ? name : []));
  followDefaults(fields, tuning, fresh, node.facts);
  return fields;
}

/** Moves an instance to its new node. The params that the old tree had set go back to the defaults that `fresh` has. */
function reuse(runner: Runner, before: Node, node: Node, fresh: TaskInstance): TaskInstance {
  const task = instanceOf(runner, before);
  for (const name of node.facts.params.keys()) {
    if (before.info.spec.options[name] !== undefined)
      (task as unknown as Fields)[name] = (fresh as unknown as Fields)[name];
  }
  return attachTask(task, node, runner);
}

function readTasks(runner: Runner): Tasks<TaskRecord> {
  return { tasks: runner.program.nodes.map((node) => readTask(runner, node)), watches: readWatches(runner) };
}

/** Reads the state of the old tasks, and writes it to those that match them. */
function moveState(runner: Runner, plan: SwapPlan, runs: readonly Run[]): void {
  const { tasks, watches } = moveTasks(readTasks(runner), plan, runs);
  const instances = plan.donors.map((old) => old && hasHookState(old) && readInstance(runner, old));
  const { nodes } = plan.to;
  changeProgram(runner, plan.to);
  nodes.forEach((node, index) => {
    if (tasks[index]) writeTask(runner, node, tasks[index]);
    if (instances[index] && hasHookState(node)) writeInstance(runner, node, instances[index]);
  });
  for (const [index, answer] of watches) writeWatch(runner, nodes[index], answer);
}
