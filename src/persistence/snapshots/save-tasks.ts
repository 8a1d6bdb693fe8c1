// Saves the tasks of one runner: a whole tree's, or a dynamic subtree's.
import type { InFlight } from '../../runtime/base-tasks/work';
import { cached } from '../../runtime/common/cached';
import { indexIn } from '../../runtime/common/index-in';
import { isEmpty } from '../../runtime/common/lists';
import { printable, quote } from '../../runtime/common/text';
import { HOLDINGS, IN_FLIGHT } from '../../runtime/definition/private-hooks';
import { typeOf } from '../../runtime/definition/task-class';
import { runnersIn } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import { STATUS_NAMES } from '../../runtime/engine/program/status';
import type { TaskInstance } from '../../runtime/engine/program/task-instance';
import { readTask, readWatches } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf, isRunning } from '../../runtime/engine/state/task-state';
import { hasSlowAbort } from '../../runtime/engine/state/tree-flags';
import { refuse } from '../snapshot-error';
import { fieldsOf, ownInstanceOf } from '../state/fields';
import { hasWorkInFlight } from '../state/in-flight';
import { refusePrivateFields } from '../values/private-fields';
import type { SavedTask, SavedTasks } from './format';
import { inputsOf } from './inputs';
import type { Pack } from './pack';

/** What the trees of one snapshot have in common. */
export interface TaskSaver {
  readonly pack: Pack;
  readonly inFlight: InFlight | undefined;
  /** Each program that has been saved, with its index among the snapshot's shapes. */
  readonly shapes: Map<Program, number>;
}

const requireSavableClasses = /* @__PURE__ */ cached(({ nodes }: Program) => {
  for (const { info } of nodes) {
    const { taskClass } = info.spec;
    if (!typeOf(taskClass)) {
      const type = printable(taskClass.name.replace(/^./, (first) => first.toLowerCase())) || 'aName';
      refuse(`${info.path}: its class needs a type to be saved. Add static meta = { type: '${type}' };`);
    }
    refusePrivateFields(taskClass, info);
  }
  return true;
});

/** It does not wait for a task to run, so that a refusal comes while the game is being written, and not on a player's machine. */
export function requireSavable(program: Program, inFlight: InFlight | undefined): void {
  requireSavableClasses(program);
  for (const { info, facts } of program.unresumable) {
    const param = facts.params.get('inFlight');
    // One that only now and then has work, as an MDSL action, is refused once it has.
    if (!param || IN_FLIGHT in info.spec.taskClass.prototype) continue;
    if (!(inFlight ?? info.spec.options.inFlight ?? param.value)) refuseWork(info.path);
  }
}

export function refuseWork(path: string): never {
  refuse(
    `${path} may have work in flight. Say what it does after the load: snapshot({ inFlight: 'restart' }) or 'fail'. A task takes that option too.`,
  );
}

/** Whether a restored copy needs a tick, even if the original sleeps: to start work again, or to stop waiting for it. */
export function needsTickAfterRestore(runner: Runner): boolean {
  return runnersIn(runner).some(
    (each) => hasSlowAbort(each) || each.program.unresumable.some((node) => isRunning(each, node)),
  );
}

export function saveTasks(saver: TaskSaver, runner: Runner): SavedTasks {
  const { program } = runner;
  const shape = indexIn(saver.shapes, program);
  const tasks: SavedTasks['tasks'] = {};
  for (const node of program.nodes) {
    const record: SavedTask = readTask(runner, node);
    if (!node.facts.isResumable && record.phase) settleWork(saver, runner, node, record);
    const task = node.taskSlot >= 0 && ownInstanceOf(runner, node);
    if (task) saveInstance(saver, runner, node, task, record);
    if (!isEmpty(record)) tasks[node.index] = record;
  }
  const watches = readWatches(runner);
  for (const [index] of watches) {
    if (!program.nodes[index].isPolled) (tasks[index] ??= {}).inputs = inputsOf(runner, program.nodes[index]);
  }
  return { shape, state: runner.state, status: STATUS_NAMES[runner.status], tasks, watches };
}

/** The task comes back awake, to start its work again or to fail. A class of the game's that is not `resumable` has chosen the first. */
function settleWork({ inFlight }: TaskSaver, runner: Runner, node: Node, record: SavedTask): void {
  const task = instanceOf(runner, node);
  const inner = runner.embedded?.get(task);
  if (!inner || hasSlowAbort(runner) || needsTickAfterRestore(inner)) delete record.wakeAt;
  if (node.facts.embedsTree || !hasWorkInFlight(runner, node)) return;
  const param = node.facts.params.has('inFlight') ? (task as { inFlight?: { value?: InFlight } }).inFlight : undefined;
  const choice = param?.value ?? inFlight ?? (param && refuseWork(node.info.path));
  if (choice === 'fail') record.verdict ??= 'failure';
}

function saveInstance(saver: TaskSaver, runner: Runner, node: Node, task: TaskInstance, record: SavedTask): void {
  const { pack } = saver;
  const { info, facts, overrides } = node;
  const inner = runner.embedded?.get(task);
  if (inner) record.inner = { definition: pack(inner.program.definition, () => info.path), ...saveTasks(saver, inner) };
  task[HOLDINGS]?.({
    entity: (value) => value,
    ofVariable: (_, value) => value,
    place: ({ key }) => (record.holds = key!.name),
  });
  if (overrides.onSave) {
    const saved = task.onSave();
    if (saved !== undefined) record.saved = pack(saved, () => `${info.path}: what onSave returned`);
    return;
  }
  for (const [name, value, isTuning] of fieldsOf(task, node)) {
    (record.fields ??= {})[name] = pack(value, () => `${info.path}: the field ${quote(name)}`);
    if (isTuning) (record.tuning ??= []).push(name);
    else if (!(name in facts.fields)) (record.added ??= []).push(name);
  }
  // Its own `onRestore` is called even if there is nothing to give it.
  if (overrides.onRestore) record.fields ??= {};
}
