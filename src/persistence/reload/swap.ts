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
} from '../../runtime/engine/state/records';
import { changeProgram, destroyedTwinOf, type Runner } from '../../runtime/engine/state/runner';
import { hasHookState, instanceOf, isRunning, makeCurrent } from '../../runtime/engine/state/task-state';
import { trace } from '../../runtime/engine/trace';
import { awaken, destroyTask, start } from '../../runtime/engine/tree-life-cycle';
import { moveTasks, planRuns, resumeRuns, Run } from '../migration/migrate';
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
  const { origins, reloaded } = plan;
  // The instances are made first of all, so that a constructor that throws leaves the old tree whole.
  const fresh = to.instanced.map((node) => createTask(node, runner));
  const runs = planRuns(
    plan,
    (index) => readTask(runner, from.nodes[index]).phase,
    (node) => reloaded.has(node),
  );
  abortOthers(runner, from.nodes[0], new Set(origins.filter((_, index) => runs[index] === Run.Continues)));

  // An old instance is reused if its class is the same. Otherwise only what it saves carries over.
  const originOf = (node: Node): Node | undefined => from.nodes[origins[node.index]];
  const isReused = (node: Node): boolean => (originOf(node)?.taskSlot ?? -1) >= 0 && !reloaded.has(node);
  const carried = to.instanced.flatMap((node, slot): [Node, unknown][] => {
    const old = originOf(node);
    return old && old.taskSlot >= 0 && !isReused(node) ? [[node, saveFor(runner, old, node, fresh[slot])]] : [];
  });
  const continued = new Set(to.nodes.filter((node) => !reloaded.has(node)).map(originOf));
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
    return node && isReused(node) ? reuse(runner, originOf(node)!, node, fresh[slot]) : (fresh[slot] ?? null);
  });

  moveState(runner, plan, runs, continued);
  // A dynamic subtree has neither settings nor variables of its own.
  if (runner === top) {
    runner.settings = withSettings(to.definition.settings, overridesOf(runner.settings));
    runner.host.relabelled?.(runner);
    if (runner.variables) redeclare(runner.variables, to.definition.summary.variables);
  }
  unbindTasks(runner);
  bindTasks(runner);
  // What `findTasks` has given the game in place of a shared task goes on standing for it.
  for (const node of views.size > 0 ? to.nodes : []) {
    const view = views.get(originOf(node)!);
    if (!view || reloaded.has(node)) continue;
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
  if (!plan.isSame) resumeRuns(runner, plan, runs);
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

/** Reads the state of the old tasks, and writes it to those that match them. `continued` are the old tasks whose instance goes on. */
function moveState(
  runner: Runner,
  plan: SwapPlan,
  runs: readonly Run[],
  continued: ReadonlySet<Node | undefined>,
): void {
  const { nodes } = runner.program;
  const { tasks, watches } = moveTasks(
    { tasks: nodes.map((node) => readTask(runner, node)), watches: readWatches(runner) },
    plan,
    runs,
  );
  const instances = nodes.map((node) =>
    hasHookState(node) && continued.has(node) ? readInstance(runner, node) : undefined,
  );
  changeProgram(runner, plan.to);
  for (const node of plan.to.nodes) {
    const [record, instance] = [tasks[node.index], instances[plan.origins[node.index]]];
    if (record) writeTask(runner, node, record);
    if (instance && hasHookState(node)) writeInstance(runner, node, instance);
  }
  for (const [index, answer] of watches) writeWatch(runner, plan.to.nodes[index], answer);
}
