// Saves the tasks of one runner: a whole tree's, or a dynamic subtree's.
import type { InFlight } from '../../runtime/base-tasks/work';
import { indexIn } from '../../runtime/common/index-in';
import { printable, quote } from '../../runtime/common/text';
import { HOLDINGS, IN_FLIGHT } from '../../runtime/definition/private-hooks';
import { typeOf } from '../../runtime/definition/task-class';
import { runnersIn } from '../../runtime/engine/embedded-tree';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import { STATUS_NAMES } from '../../runtime/engine/program/status';
import { readTask, readWatches } from '../../runtime/engine/state/records';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf, isRunning } from '../../runtime/engine/state/task-state';
import { hasSlowAbort } from '../../runtime/engine/state/tree-flags';
import { identitiesOf } from '../migration/identity';
import { SnapshotError } from '../snapshot-error';
import { fieldsOf } from '../state/fields';
import { hasWorkInFlight } from '../state/in-flight';
import { refusePrivateFields } from '../values/private-fields';
import type { SavedTask, SavedTasks, Shape } from './format';
import { inputsOf } from './inputs';
import type { Packer } from './pack';

const sound = new WeakSet<Program>();

/** It does not wait for a task to run, so that a refusal comes while the game is being written, and not on a player's machine. */
export function requireSavable(program: Program, inFlight: InFlight | undefined): void {
  for (const { info } of sound.has(program) ? [] : program.nodes) {
    const { taskClass } = info.spec;
    if (typeOf(taskClass) === undefined) {
      const type = printable(taskClass.name.replace(/^./, (first) => first.toLowerCase())) || 'aName';
      throw new SnapshotError(
        `${info.path}: its class needs a type to be saved under. Add to it: static meta = { type: '${type}' };`,
      );
    }
    refusePrivateFields(taskClass, info);
  }
  sound.add(program);
  for (const { info, facts } of program.unresumable) {
    // One that only now and then has work, as an MDSL action, is refused once it has.
    if (IN_FLIGHT in info.spec.taskClass.prototype || !facts.params.has('inFlight')) continue;
    if (!(inFlight ?? info.spec.options.inFlight ?? facts.params.get('inFlight')!.value)) refuseWork(info.path);
  }
}

export function refuseWork(path: string): never {
  throw new SnapshotError(
    `${path} may have work in flight, which cannot be saved halfway. Say what it does after the load: ` +
      "snapshot({ inFlight: 'restart' }) does it again from its beginning, and 'fail' fails the task. A task takes that option too.",
  );
}

/** Whether a restored copy needs a tick, even if the original sleeps: to start work again, or to stop waiting for it. */
export function needsTickAfterRestore(runner: Runner): boolean {
  return runnersIn(runner).some(
    (each) => hasSlowAbort(each) || each.program.unresumable.some((node) => isRunning(each, node)),
  );
}

export class TaskSaver {
  readonly #shapes = new Map<Program, number>();

  constructor(
    private readonly packer: Packer,
    private readonly inFlight: InFlight | undefined,
  ) {}

  get shapes(): Shape[] {
    return Array.from(this.#shapes.keys(), (program) => ({
      name: program.definition.name,
      tasks: identitiesOf(program).map((identity) => ({ ...identity })),
    }));
  }

  save(runner: Runner): SavedTasks {
    const { program } = runner;
    const shape = indexIn(this.#shapes, program);
    const tasks: SavedTasks['tasks'] = {};
    for (const node of program.nodes) {
      const record: SavedTask = readTask(runner, node);
      if (record.phase && !node.facts.isResumable) this.#settleWork(runner, node, record);
      if (node.taskSlot >= 0) this.#saveInstance(runner, node, record);
      if (Object.keys(record).length > 0) tasks[node.index] = record;
    }
    const watches = readWatches(runner);
    for (const [index] of watches) {
      if (!program.nodes[index].isPolled) (tasks[index] ??= {}).inputs = inputsOf(runner, program.nodes[index]);
    }
    return { shape, state: runner.state, status: STATUS_NAMES[runner.status], tasks, watches };
  }

  /** The task comes back awake, to start its work again or to fail. A class of the game's that is not `resumable` has chosen the first. */
  #settleWork(runner: Runner, node: Node, record: SavedTask): void {
    const task = instanceOf(runner, node);
    const inner = runner.embedded?.get(task);
    if (!inner || hasSlowAbort(runner) || needsTickAfterRestore(inner)) delete record.wakeAt;
    if (node.facts.embedsTree || !hasWorkInFlight(runner, node)) return;
    const param = node.facts.params.has('inFlight')
      ? (task as { inFlight?: { value?: InFlight } }).inFlight
      : undefined;
    const choice = param?.value ?? this.inFlight ?? (param ? refuseWork(node.info.path) : 'restart');
    if (choice === 'fail') record.verdict ??= 'failure';
  }

  #saveInstance(runner: Runner, node: Node, record: SavedTask): void {
    const { packer } = this;
    const { info, facts } = node;
    const task = instanceOf(runner, node);
    const inner = runner.embedded?.get(task);
    if (inner)
      record.inner = { definition: packer.pack(inner.program.definition, () => info.path), ...this.save(inner) };
    task[HOLDINGS]?.({
      entity: (value) => value,
      ofVariable: (_, value) => value,
      place: ({ key }) => (record.holds = key!.name),
    });
    if (node.overrides.onSave) {
      const saved = task.onSave();
      if (saved !== undefined) record.saved = packer.pack(saved, () => `${info.path}: what onSave returned`);
      return;
    }
    const { fields, tuning } = fieldsOf(task, node);
    for (const name of Object.keys(fields)) {
      (record.fields ??= {})[name] = packer.pack(fields[name], () => `${info.path}: the field ${quote(name)}`);
      if (!(name in facts.fields)) (record.added ??= []).push(name);
    }
    if (tuning.length > 0) record.tuning = tuning;
    // Its own `onRestore` is called even if there is nothing to give it.
    if (node.overrides.onRestore) record.fields ??= {};
  }
}
