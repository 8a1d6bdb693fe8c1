// How a task starts, ends and is aborted. Every `onStart`, `onAbort` and `onEnd` is called from this file,
// which is what keeps each start paired with one end.
import { fail } from './failure';
import type { Node } from './program/node';
import { Status, STATUS_NAMES } from './program/status';
import { serve } from './services';
import { answerOf } from './stand-ins';
import type { Runner } from './state/runner';
import {
  cursorOf,
  forcedResultOf,
  forceResult,
  forgetReentriesBelow,
  hasHookState,
  isMarkedForReentry,
  isRunning,
  makeCurrent,
  markEnded,
  markReentered,
  markStarted,
  runIdOf,
  setCursor,
  setRunId,
} from './state/task-state';
import { isHalted, isHaltedOrInterrupted } from './state/tree-flags';
import { dropWatches, recordWatch } from './state/watch-list';
import { trace } from './trace';

export function start(runner: Runner, node: Node): void {
  if (isMarkedForReentry(runner, node)) return enterAt(runner, node, cursorOf(runner, node));
  markStarted(runner, node);
  if (node.hasWatches) dropWatches(runner, 0, node.index, node.end);
  announceStart(runner, node, false);
}

/** Starts a task so that it goes on from one of its children. The watches below it stay. */
export function enterAt(runner: Runner, node: Node, child: number): void {
  markReentered(runner, node);
  setCursor(runner, node, child);
  announceStart(runner, node, true);
}

function announceStart(runner: Runner, node: Node, isReentry: boolean): void {
  trace(runner, 'start', node);
  if (hasHookState(node)) {
    const { overrides } = node;
    setRunId(runner, node, runIdOf(runner, node) + 1);
    if (overrides.onStart) makeCurrent(runner, node).onStart();
    if (isReentry && overrides.onConditionalAbort && !isCutShort(runner, node)) {
      makeCurrent(runner, node).onConditionalAbort(cursorOf(runner, node));
    }
    if (overrides.onService && !isCutShort(runner, node)) serve(runner, node);
  }
  if (node.isGuard && !isCutShort(runner, node)) askGuard(runner, node);
}

/** A guard asks its test as it starts, unless its watch has just given the answer. If that is no, it is to fail. */
function askGuard(runner: Runner, guard: Node): void {
  let answer = forcedResultOf(runner, guard);
  if (answer === Status.None) {
    trace(runner, 'update', guard);
    answer = answerOf(runner, guard);
  }
  forceResult(runner, guard, answer === Status.Failure ? answer : Status.None);
  if (!guard.isWatched) return;
  dropWatches(runner, 0, guard.index, guard.index + 1);
  recordWatch(runner, guard, answer);
}

/** Ends a task that has no running child, and returns its result. */
export function end(runner: Runner, node: Node, result: Status): Status {
  markEnded(runner, node, result);
  if (node.isWatched && !node.isGuard) recordWatch(runner, node, result);
  forgetReentriesBelow(runner, node);
  trace(runner, 'end', node, result);
  if (node.overrides.onEnd) makeCurrent(runner, node).onEnd(STATUS_NAMES[result]);
  return result;
}

/** Aborts a running task, children first. It never throws: an error is caught or halts the tree, and the abort goes on. */
export function abort(runner: Runner, node: Node, cause: Node | null): void {
  abortChildren(runner, node, cause);
  abortWithoutChildren(runner, node, cause);
}

export function abortChildren(runner: Runner, node: Node, cause: Node | null): void {
  for (const child of node.children) if (isRunning(runner, child)) abort(runner, child, cause);
}

/** Only a swap may leave children running, since it moves them below another parent. */
export function abortWithoutChildren(runner: Runner, node: Node, cause: Node | null): void {
  forgetReentriesBelow(runner, node);
  trace(runner, 'abort', node, cause);
  try {
    if (node.overrides.onAbort) makeCurrent(runner, node).onAbort();
  } catch (error) {
    fail(runner, error, true, node);
  }
  markEnded(runner, node, Status.None);
  try {
    if (node.overrides.onEnd) makeCurrent(runner, node).onEnd('inactive');
  } catch (error) {
    fail(runner, error, true, node);
  }
}

/** Whether a task must stop where it is, because a hook has halted its tree or interrupted a task above it. */
export function isCutShort(runner: Runner, node: Node): boolean {
  return isHaltedOrInterrupted(runner) && isStoppedFrom(runner, node.parent);
}

/** Whether a parent must leave its children alone, because a hook has halted its tree, or interrupted it or a task above it. */
export function isLoopCutShort(runner: Runner, parent: Node): boolean {
  return isHaltedOrInterrupted(runner) && isStoppedFrom(runner, parent);
}

function isStoppedFrom(runner: Runner, node: Node | null): boolean {
  if (isHalted(runner)) return true;
  while (node !== null && forcedResultOf(runner, node) === Status.None) node = node.parent;
  return node !== null;
}
