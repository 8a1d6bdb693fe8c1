// One run of a task: start it if need be, update it, and end it if it has a result.
import { mustWaitForSlowAbort, waitToRun } from './budget';
import { abortChildren, end, isCutShort, start } from './life-cycle';
import { runInOrder } from './loops/in-order';
import { runInParallel } from './loops/in-parallel';
import { runOneByOne } from './loops/one-by-one';
import { runOwnUpdate } from './loops/own-update';
import type { Run } from './loops/run-type';
import { Mode, type Node } from './program/node';
import { Status } from './program/status';
import { leaveOffAt, staysAsleep } from './sleep';
import { answerOf } from './stand-ins';
import type { Runner } from './state/runner';
import {
  forcedResultOf,
  holdResult,
  isHolding,
  isRunning,
  runningChildOf,
  setAllowsSleep,
  storedResultOf,
} from './state/task-state';
import { isInterrupted } from './state/tree-flags';
import { trace } from './trace';

export function run(runner: Runner, node: Node): Status {
  let status = begin(runner, node);
  if (status === Status.None)
    status = node.mode === Mode.InOrder ? runInOrder(runner, node, run) : update(runner, node, run);
  return conclude(runner, node, status);
}

/** Starts a task that is not running. Returns the status of this run if that is known without an update, or else `None`. */
export function begin(runner: Runner, node: Node): Status {
  if (isCutShort(runner, node)) return Status.Running;
  if (!isRunning(runner, node)) {
    if (mustWaitForSlowAbort(runner, node)) return waitToRun(runner, node, 'slowAbort');
    start(runner, node);
    if (isCutShort(runner, node)) return Status.Running;
  }
  if (isHolding(runner, node)) return storedResultOf(runner, node);
  const forced = forcedResultOf(runner, node);
  if (forced !== Status.None) return forced;
  // A sleeping parent that only passes "running" on does not hold up its running child.
  if (staysAsleep(runner, node) && !(node.isPassive && runningChildOf(runner, node))) return leaveOffAt(runner, node);
  return Status.None;
}

/** Asks a leaf for its status, or has a parent that is not in-order run its children, each with `runChild`. */
export function update(runner: Runner, node: Node, runChild: Run): Status {
  if (node.mode <= Mode.Conditional) {
    trace(runner, 'update', node);
    return answerOf(runner, node);
  }

  setAllowsSleep(runner, node, false);
  if (node.mode === Mode.OneByOne) return runOneByOne(runner, node, runChild);
  if (node.mode === Mode.InParallel) return runInParallel(runner, node, runChild);
  return runOwnUpdate(runner, node);
}

/** Ends a task whose run gave a result, unless it has to hold that result. Returns the status that its parent sees. */
export function conclude(runner: Runner, node: Node, status: Status): Status {
  if (isCutShort(runner, node)) return Status.Running;
  const wasInterrupted = isInterrupted(runner) && forcedResultOf(runner, node) !== Status.None;
  if (wasInterrupted) status = forcedResultOf(runner, node);
  if (status === Status.Running) return node.isPassive ? status : leaveOffAt(runner, node);

  // An in-order parent gets its result from a child that has ended, so only an interruption leaves one running.
  if (node.mode > Mode.InOrder || isInterrupted(runner)) {
    abortChildren(runner, node, node);
    if (isCutShort(runner, node)) return Status.Running;
  }
  if (node.isInstant || isHolding(runner, node)) return end(runner, node, status);
  holdResult(runner, node, status);
  return leaveOffAt(runner, node);
}
