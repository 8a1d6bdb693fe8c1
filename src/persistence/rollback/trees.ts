// Copies one runner with all that it owns, and puts that back: its variables, its tasks and its dynamic subtrees.
import { redeclare, resubscribe } from '../../runtime/blackboard/tree-blackboard';
import { brandOf } from '../../runtime/common/brand';
import type { Tape } from '../../runtime/common/tape';
import { pathStep, quote } from '../../runtime/common/text';
import { IN_FLIGHT } from '../../runtime/definition/private-hooks';
import { runnersIn } from '../../runtime/engine/embedded-tree';
import { bindTasks, unbindTasks } from '../../runtime/engine/instances';
import { linkTask } from '../../runtime/engine/link';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import { Status } from '../../runtime/engine/program/status';
import type { TaskInstance } from '../../runtime/engine/program/task-instance';
import { copyRunner, putRunnerBack } from '../../runtime/engine/state/copy';
import { destroyedTwinOf, releaseState, type Runner } from '../../runtime/engine/state/runner';
import { instanceOf } from '../../runtime/engine/state/task-state';
import { setSkipped } from '../../runtime/engine/state/tree-flags';
import { SnapshotError } from '../snapshot-error';
import { hasWorkInFlight, slowAbortOf } from '../state/in-flight';
import { refusalOf, WORK_IN_FLIGHT } from '../values/kinds';
import { refusePrivateFields } from '../values/private-fields';
import { copyBoard, putBoardBack, unuse } from './boards';
import type { ContentCopier, Names } from './contents';
import { hiddenTaskKeysOf } from './hidden-fields';

/** `where` is what leads to the value that the copier has refused. */
export function refuse(where: string, { refused }: ContentCopier): never {
  throw new SnapshotError(`${where} ${refusalOf(refused!.value)}`);
}

function refuseWork(path: string): never {
  throw new SnapshotError(`${path} ${WORK_IN_FLIGHT}`);
}

const rewindable = new WeakSet<Program>();

/** It does not wait for the task to run, so that the refusal comes while the game is being written. */
export function requireRewindable(program: Program): void {
  if (rewindable.has(program)) return;
  for (const { info } of program.nodes) refusePrivateFields(info.spec.taskClass, info);
  rewindable.add(program);
}

/** The runners of its dynamic subtrees are only listed. The caller copies them in their turn. */
export function copyTree(runner: Runner, tape: Tape, contents: ContentCopier): void {
  requireRewindable(runner.program);
  for (const node of runner.program.unresumable) if (hasWorkInFlight(runner, node)) refuseWork(node.info.path);
  const stopping = slowAbortOf(runner);
  if (stopping !== undefined) refuseWork(stopping);
  copyRunner(runner, tape);

  const { variables, embedded, program } = runner;
  tape.write(variables !== null);
  if (variables !== null) {
    tape.write(variables.squads);
    tape.write(variables.startingValues);
    contents.copy(variables.startingValues, variables);
    const name = copyBoard(variables, tape, contents);
    if (contents.refused)
      refuse(
        `${pathStep(program.definition.name)}: ${name === undefined ? 'a value given to spawn' : `the variable ${quote(name)}`}`,
        contents,
      );
  }
  tape.write(embedded?.size ?? 0);
  if (embedded !== null) copyEmbedded(embedded, tape);
  for (const node of program.instanced) {
    copyTask(instanceOf(runner, node), node, contents);
    if (contents.refused) refuse(node.info.path, contents);
  }
  for (const [node, keys] of hiddenTaskKeysOf(runner)) {
    contents.copyHidden(instanceOf(runner, node), keys);
    if (contents.refused) refuse(node.info.path, contents);
  }
}

function copyEmbedded(embedded: Map<object, Runner>, tape: Tape): void {
  embedded.forEach((inner, task) => {
    tape.write(task);
    tape.write(inner);
  });
}

function copyTask(task: TaskInstance, node: Node, contents: ContentCopier): void {
  // Such a task has said what data is its own, so its fields are not followed.
  if (savesItself(node)) return contents.copyFieldsOf(task, EVERY_FIELD);
  contents.copyFieldsOf(task, node.facts.params);
  // A param that was given nothing holds its own value, which the task may change.
  for (const name of node.params.unbound) {
    const field = (task as unknown as Record<string, object>)[name];
    if (brandOf(field) === 'param') contents.copyFieldsOf(field, ALL_BUT_VALUE);
  }
}

const EVERY_FIELD: Names = { has: () => true };
const ALL_BUT_VALUE: Names = { has: (name) => name !== 'value' };

/** Such a task says what its state is, which may be in `#private` fields. */
export function savesItself({ overrides }: Node): boolean {
  return overrides.onSave || overrides.onRestore;
}

/** Returns whether the runner has other tasks, settings or squads now than it had, or had been destroyed. If so, it needs `reconnect`. */
export function putTreeBack(runner: Runner, tape: Tape): boolean {
  const { slots, program, state, settings } = runner;
  putRunnerBack(runner, tape);
  const wasSwapped = runner.program !== program || runner.slots !== slots;
  if (wasSwapped) {
    const nowhere = destroyedTwinOf(runner, program);
    for (const node of program.instanced) if (slots[node.taskSlot]) linkTask(slots[node.taskSlot]!, node, nowhere);
    for (const node of runner.program.instanced) linkTask(instanceOf(runner, node), node, runner);
  }
  for (const node of runner.program.unresumable) {
    const task = instanceOf(runner, node);
    if (task[IN_FLIGHT]) task[IN_FLIGHT] = false;
  }

  const { variables } = runner;
  const squads = variables?.squads;
  if (tape.read<boolean>()) {
    variables!.squads = tape.read();
    variables!.startingValues = tape.read();
    putBoardBack(variables!, tape);
  } else if (variables !== null) {
    if (squads!.length > 0) variables.squads = [];
    redeclare(variables, runner.program.definition.summary.variables);
    for (const [, cell] of variables.cells.entries()) unuse(cell);
  }

  const embeddedCount = tape.read<number>();
  if (embeddedCount > 0 || runner.embedded !== null) {
    runner.embedded!.clear();
    for (let index = 0; index < embeddedCount; index++) runner.embedded!.set(tape.read(), tape.read());
  }
  // What has been worked out from the tasks' state may be out of date.
  runner.extras?.found?.clear();
  return wasSwapped || state === 'destroyed' || runner.settings !== settings || variables?.squads !== squads;
}

/** Has a runner's conditionals observe their variables again. It comes once every blackboard is back. */
export function reconnect(runner: Runner): void {
  runnersIn(runner).forEach(unbindTasks);
  runnersIn(runner).forEach(bindTasks);
  if (runner.variables) resubscribe(runner.variables);
}

/** For a runner that did not exist at the checkpoint. It is left as a destroyed one, and no hook hears of that. */
export function vanish(runner: Runner): void {
  runner.state = 'destroyed';
  runner.status = Status.None;
  runner.watchCount = 0;
  setSkipped(runner, false);
  runner.extras?.slowAborts?.clear();
  releaseState(runner);
  unbindTasks(runner);
  runner.board?.unsubscribeAll();
}
