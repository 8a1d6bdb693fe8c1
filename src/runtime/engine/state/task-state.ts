// What one agent knows about one task.
import { cacheLink } from '../link';
import type { Node } from '../program/node';
import { Status } from '../program/status';
import type { TaskInstance } from '../program/task-instance';
import { BudgetSlot, Flag, Header, HookBits, Shift, TaskBits } from './layout';
import type { Runner } from './runner';

export function instanceOf(runner: Runner, node: Node): TaskInstance {
  return node.shared ?? (runner.slots[node.taskSlot] as TaskInstance | null) ?? runner.host.instantiate(runner, node);
}

/** Makes a task the one to blame for whatever is thrown next, and returns its instance, to call a hook on. */
export function makeCurrent(runner: Runner, node: Node): TaskInstance {
  const task = instanceOf(runner, node);
  runner.current = node.index;
  cacheLink(task, runner, node);
  return task;
}

// Running and ending

export function isRunning(runner: Runner, node: Node): boolean {
  return (bitsOf(runner, node) & TaskBits.Running) !== 0;
}

/** `Running`, or else how the task last ended. */
export function statusOf(runner: Runner, node: Node): Status {
  return isRunning(runner, node) ? Status.Running : storedResultOf(runner, node);
}

/** Forgets all about the task's previous run. */
export function markStarted(runner: Runner, node: Node): void {
  runner.ints[runner.base + node.index] = TaskBits.Running;
  runner.flags &= ~Flag.KnowsLiveWatches;
}

/** `result` is `None` for a task that was aborted. */
export function markEnded(runner: Runner, node: Node, result: Status): void {
  runner.ints[runner.base + node.index] = result;
  runner.flags &= ~Flag.KnowsLiveWatches;
}

/** Of a running parent's latest child, of a task that holds its result, or of how the task last ended. */
export function storedResultOf(runner: Runner, node: Node): Status {
  return bitsOf(runner, node) & TaskBits.Result;
}

export function storeResult(runner: Runner, node: Node, result: Status): void {
  edit(runner, node, TaskBits.Result, result);
}

/** Whether the task has reached its result, and `instant: false` keeps it running until its next run. */
export function isHolding(runner: Runner, node: Node): boolean {
  return (bitsOf(runner, node) & TaskBits.Holding) !== 0;
}

export function holdResult(runner: Runner, node: Node, result: Status): void {
  edit(runner, node, ~TaskBits.Cursor, TaskBits.Running | TaskBits.Holding | result);
  runner.flags &= ~Flag.KnowsLiveWatches;
}

/** The result with which the task is to end in its next run, without an update, or `None`. */
export function forcedResultOf(runner: Runner, node: Node): Status {
  return (bitsOf(runner, node) & TaskBits.ForcedResult) >> Shift.ForcedResult;
}

export function forceResult(runner: Runner, node: Node, result: Status): void {
  edit(runner, node, TaskBits.ForcedResult, result << Shift.ForcedResult);
  runner.flags &= ~Flag.KnowsLiveWatches;
}

/** Counts a task's starts. Only a task with hooks has one. */
export function runIdOf(runner: Runner, node: Node): number {
  return runner.ints[hookBitsAt(runner, node)] >>> Shift.RunId;
}

export function setRunId(runner: Runner, node: Node, runId: number): void {
  const at = hookBitsAt(runner, node);
  runner.ints[at] = (runner.ints[at] & ~HookBits.RunId) | (runId << Shift.RunId);
}

/** Counts a run of a task in this tick, and returns true, unless it has used them all. */
export function spendRun(runner: Runner, node: Node): boolean {
  const { ints, ticks } = runner;
  const at = runner.base + node.budgetSlot;
  const runs = ints[at + BudgetSlot.Tick] === ticks ? ints[at + BudgetSlot.Runs] : 0;
  if (runs >= runner.host.executionsPerTick) return false;
  ints[at + BudgetSlot.Tick] = ticks;
  ints[at + BudgetSlot.Runs] = runs + 1;
  return true;
}

// Parents

/** The index of a parent's current child. */
export function cursorOf(runner: Runner, node: Node): number {
  return bitsOf(runner, node) >> Shift.Cursor;
}

export function setCursor(runner: Runner, node: Node, cursor: number): void {
  edit(runner, node, TaskBits.Cursor, cursor << Shift.Cursor);
}

/** The running child of a parent that runs one at a time. */
export function runningChildOf(runner: Runner, node: Node): Node | null {
  const cursor = cursorOf(runner, node);
  return cursor < node.children.length && isRunning(runner, node.children[cursor]) ? node.children[cursor] : null;
}

/** Whether a parent is in its own `onUpdate`, and not inside a call to one of its children. */
export function isInOwnUpdate(runner: Runner, node: Node): boolean {
  return (bitsOf(runner, node) & TaskBits.InOwnUpdate) !== 0;
}

export function setInOwnUpdate(runner: Runner, node: Node, isSet: boolean): void {
  edit(runner, node, TaskBits.InOwnUpdate, isSet ? TaskBits.InOwnUpdate : 0);
}

// Re-entry: after a watch has fired, the tasks on the way to its conditional start again where they had been.

export function isMarkedForReentry(runner: Runner, node: Node): boolean {
  return (bitsOf(runner, node) & TaskBits.Reentry) !== 0;
}

export function markForReentry(runner: Runner, node: Node): void {
  edit(runner, node, 0, TaskBits.Reentry);
  runner.ints[runner.base + Header.Reentries]++;
  runner.flags |= Flag.Reentering;
}

/** Like `markStarted`, but the task keeps its cursor and its forced result. */
export function markReentered(runner: Runner, node: Node): void {
  if (isMarkedForReentry(runner, node)) runner.ints[runner.base + Header.Reentries]--;
  edit(runner, node, ~(TaskBits.Cursor | TaskBits.ForcedResult), TaskBits.Running);
  runner.flags &= ~Flag.KnowsLiveWatches;
}

export function forgetReentriesBelow(runner: Runner, { index, end }: Node): void {
  const { ints, base } = runner;
  for (let below = index + 1; below < end && ints[base + Header.Reentries] > 0; below++) {
    if ((ints[base + below] & TaskBits.Reentry) === 0) continue;
    ints[base + below] &= ~(TaskBits.Reentry | TaskBits.ForcedResult);
    ints[base + Header.Reentries]--;
  }
}

// Sleeping and timers

export function isAsleep(runner: Runner, node: Node): boolean {
  return (bitsOf(runner, node) & TaskBits.Asleep) !== 0;
}

export function wakeTimeOf(runner: Runner, node: Node): number {
  return runner.doubles[(runner.base + node.wakeSlot) >> 1];
}

export function sleepUntil(runner: Runner, node: Node, time: number): void {
  runner.doubles[(runner.base + node.wakeSlot) >> 1] = time;
  edit(runner, node, 0, TaskBits.Asleep);
}

export function endSleep(runner: Runner, node: Node): void {
  edit(runner, node, TaskBits.Asleep, 0);
}

/** Whether a parent has called `allowSleep` in its current run. */
export function allowsSleep(runner: Runner, node: Node): boolean {
  return (bitsOf(runner, node) & TaskBits.AllowsSleep) !== 0;
}

export function setAllowsSleep(runner: Runner, node: Node, isSet: boolean): void {
  edit(runner, node, TaskBits.AllowsSleep, isSet ? TaskBits.AllowsSleep : 0);
}

/** When the next call of a service is due. */
export function serviceTimeOf(runner: Runner, node: Node): number {
  return runner.doubles[(runner.base + node.serviceSlot) >> 1];
}

export function setServiceTime(runner: Runner, node: Node, time: number): void {
  runner.doubles[(runner.base + node.serviceSlot) >> 1] = time;
}

// What outlasts a run. Only a task with hooks has these.

export function hasHookState(node: Node): boolean {
  return node.hookSlot >= 0;
}

export function isAwoken(runner: Runner, node: Node): boolean {
  return (runner.ints[hookBitsAt(runner, node)] & HookBits.Awoken) !== 0;
}

export function markAwoken(runner: Runner, node: Node): void {
  runner.ints[hookBitsAt(runner, node)] |= HookBits.Awoken;
}

/** Whether a conditional that is not polled may have a new answer. */
export function mayHaveChanged(runner: Runner, node: Node): boolean {
  return (runner.ints[hookBitsAt(runner, node)] & HookBits.MayHaveChanged) !== 0;
}

export function setMayHaveChanged(runner: Runner, node: Node, isSet: boolean): void {
  const at = hookBitsAt(runner, node);
  runner.ints[at] = isSet ? runner.ints[at] | HookBits.MayHaveChanged : runner.ints[at] & ~HookBits.MayHaveChanged;
}

function bitsOf(runner: Runner, node: Node): number {
  return runner.ints[runner.base + node.index];
}

/** Clears the bits of `mask`, then sets `bits`. */
function edit(runner: Runner, node: Node, mask: number, bits: number): void {
  const { ints } = runner;
  const at = runner.base + node.index;
  ints[at] = (ints[at] & ~mask) | bits;
}

function hookBitsAt(runner: Runner, node: Node): number {
  return runner.base + node.hookSlot;
}
