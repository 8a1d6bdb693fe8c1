// The hooks with which a parent steers the engine's loop, each with its default. `one-by-one.ts` and `in-parallel.ts`
// put them in order. Any hook may stop the tree or interrupt the parent, so each step first checks for that.
import { describe } from '../../common/text';
import { resultFrom, statusFrom } from '../answers';
import { admit } from '../budget';
import { isLoopCutShort } from '../life-cycle';
import type { Node } from '../program/node';
import { Status, STATUS_NAMES } from '../program/status';
import type { Runner } from '../state/runner';
import { cursorOf, makeCurrent, setCursor, storedResultOf, storeResult } from '../state/task-state';
import type { Run } from './run-type';

/** Asks `canExecute` and `currentChildIndex`. Null means that the parent has no more children to start. */
export function chooseChild(runner: Runner, parent: Node): Node | null {
  const { overrides } = parent;
  const task = makeCurrent(runner, parent);
  if (!(overrides.canExecute ? task.canExecute() : hasNextChild(runner, parent))) return null;
  if (isLoopCutShort(runner, parent)) return null;
  return childAt(parent, overrides.currentChildIndex ? task.currentChildIndex() : nextChildIndex(runner, parent));
}

/** Moves the cursor, calls `onChildStarted` and runs the child. A child that cannot run now reads as running. */
export function startChild(runner: Runner, parent: Node, child: Node, cursor: number, run: Run): Status {
  if (isLoopCutShort(runner, parent) || !admit(runner, child)) return Status.Running;
  setCursor(runner, parent, cursor);
  if (parent.overrides.onChildStarted) makeCurrent(runner, parent).onChildStarted(child.place);
  return run(runner, child);
}

/** If a child's run gave a result, calls `onChildExecuted` and stores what `decorate` makes of it. */
export function reportChild(runner: Runner, parent: Node, index: number, status: Status): void {
  if (status === Status.Running || isLoopCutShort(runner, parent)) return;
  if (parent.overrides.onChildExecuted) makeCurrent(runner, parent).onChildExecuted(STATUS_NAMES[status], index);
  if (parent.overrides.decorate && !isLoopCutShort(runner, parent)) {
    status = resultFrom(makeCurrent(runner, parent).decorate(STATUS_NAMES[status]), 'decorate');
  }
  storeResult(runner, parent, status);
}

/** The status of the parent's run: what `overrideStatus` makes of `status`. */
export function finalStatus(runner: Runner, parent: Node, status: Status): Status {
  if (isLoopCutShort(runner, parent)) return Status.Running;
  if (!parent.overrides.overrideStatus) return status;
  return statusFrom(makeCurrent(runner, parent).overrideStatus(STATUS_NAMES[status]), 'overrideStatus');
}

/** The decorated result of the child that ended last, or failure if none has. */
export function latestResult(runner: Runner, parent: Node): Status {
  return storedResultOf(runner, parent) || Status.Failure;
}

/** The default of `canExecute`. */
export function hasNextChild(runner: Runner, parent: Node): boolean {
  return cursorOf(runner, parent) < parent.children.length && storedResultOf(runner, parent) !== parent.stopsOn;
}

/** The default of `currentChildIndex`. After the last child comes the first, so a parent can loop with `canExecute` alone. */
export function nextChildIndex(runner: Runner, parent: Node): number {
  return cursorOf(runner, parent) % parent.children.length;
}

export function childAt({ children }: Node, index: number): Node {
  if (Number.isInteger(index) && index >= 0 && index < children.length) return children[index];
  throw new RangeError(`There is no child ${describe(index)}. An index goes from 0 to ${children.length - 1}.`);
}
