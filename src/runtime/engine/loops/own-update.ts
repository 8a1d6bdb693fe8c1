// A parent that overrides `onUpdate` is its own loop, as `parallel` and `utilitySelector` are.
import { statusFrom } from '../answers';
import { admit } from '../budget';
import { fail } from '../failure';
import { abort, isLoopCutShort } from '../life-cycle';
import type { Node } from '../program/node';
import { Status } from '../program/status';
import type { Runner } from '../state/runner';
import {
  isInOwnUpdate,
  isRunning,
  makeCurrent,
  runningChildOf,
  setCursor,
  setInOwnUpdate,
  storeResult,
} from '../state/task-state';
import type { Run } from './run-type';
import { childAt } from './steering';

export function runOwnUpdate(runner: Runner, parent: Node): Status {
  setInOwnUpdate(runner, parent, true);
  const answer = makeCurrent(runner, parent).onUpdate();
  setInOwnUpdate(runner, parent, false);
  return statusFrom(answer, 'onUpdate');
}

/** What `this.runChild(index)` does. */
export function runChild(runner: Runner, parent: Node, index: number, run: Run): Status {
  const child = leaveForChild(runner, parent, index);
  let status = Status.Running;
  try {
    const other = parent.facts.isParallel ? null : runningChildOf(runner, parent);
    if (other !== null && other !== child && !isLoopCutShort(runner, parent)) abort(runner, other, parent);
    if (!isLoopCutShort(runner, parent) && admit(runner, child)) {
      setCursor(runner, parent, index);
      status = run(runner, child);
    }
  } catch (error) {
    // The error is caught here so that a try block in the parent's `onUpdate` cannot swallow it.
    fail(runner, error, true);
  }
  if (status !== Status.Running) storeResult(runner, parent, status);
  returnToParent(runner, parent);
  return status;
}

/** What `this.abortChild(index)` does. */
export function abortChild(runner: Runner, parent: Node, index: number): void {
  const child = leaveForChild(runner, parent, index);
  if (isRunning(runner, child) && !isLoopCutShort(runner, parent)) abort(runner, child, parent);
  returnToParent(runner, parent);
}

function leaveForChild(runner: Runner, parent: Node, index: number): Node {
  if (!isInOwnUpdate(runner, parent)) {
    throw new Error('A parent runs its children only inside its own onUpdate. Use interrupt().');
  }
  const child = childAt(parent, index);
  setInOwnUpdate(runner, parent, false);
  return child;
}

function returnToParent(runner: Runner, parent: Node): void {
  setInOwnUpdate(runner, parent, true);
  makeCurrent(runner, parent);
}
