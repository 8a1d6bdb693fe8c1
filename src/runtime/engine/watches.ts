// Conditional aborts. A watch is the answer that a conditional or a guard gave, kept so that it can be asked again.
import { fail } from './failure';
import { abortInterrupted } from './interrupts';
import { abortChildren, isLoopCutShort } from './life-cycle';
import type { Node } from './program/node';
import { Status } from './program/status';
import { resumeAt } from './sleep';
import { answerOf } from './stand-ins';
import type { Runner } from './state/runner';
import {
  cursorOf,
  endSleep,
  forcedResultOf,
  forceResult,
  instanceOf,
  isHolding,
  isRunning,
  makeCurrent,
  markForReentry,
  mayHaveChanged,
  setCursor,
  statusOf,
} from './state/task-state';
import { isHalted } from './state/tree-flags';
import { dropWatches, recordedAnswer, replaceWatch, watchedNode } from './state/watch-list';
import { trace } from './trace';

/** Asks each live watch again, in the order of the list. */
export function checkWatches(runner: Runner): void {
  for (let place = 0; place < runner.watchCount && !isHalted(runner); place++) {
    const node = watchedNode(runner, place);
    if (node === null || holderOf(runner, node) === null || !needsCheck(runner, node)) continue;
    try {
      reactTo(runner, place, node, answerOf(runner, node));
    } catch (error) {
      reactToError(runner, place, node, error);
    }
  }
}

/**
 * A `catchError` that runs is interrupted by a watch's error. One that has ended would fail if it ran now, so if it had
 * succeeded, that is a change, and the watch fires.
 */
export function reactToError(runner: Runner, place: number, node: Node, error: unknown): void {
  const catcher = fail(runner, error, true);
  const holder = holderOf(runner, node);
  if (catcher && statusOf(runner, catcher) === Status.Success && holder && !isLoopCutShort(runner, holder)) {
    abortBranch(runner, place, node, holder);
    leadBackTo(runner, catcher, holder, Status.Failure);
  }
  abortInterrupted(runner);
}

/** The running task whose children a watch would abort, or null if the watch is not live. */
export function holderOf(runner: Runner, node: Node): Node | null {
  let holder = node.isGuard ? node : node.parent;
  while (holder !== null && !isRunning(runner, holder)) holder = holder.parent;
  if (holder === null) return null;
  const isInScope = holder === node.owner ? node.abortsSelf : holder.canHold && holder.index >= node.reach;
  return isInScope && !isHolding(runner, holder) && forcedResultOf(runner, holder) === Status.None ? holder : null;
}

/** Whether asking a live watch now could give a new answer. */
export function needsCheck(runner: Runner, node: Node): boolean {
  if (node.fn !== null) return true;
  if (!node.isPolled && !mayHaveChanged(runner, node)) return false;
  return instanceOf(runner, node).abortsOn !== 'never';
}

/** Whether a watch fires on every yes, and not only on a change. */
export function abortsOnSuccess(runner: Runner, node: Node): boolean {
  if (node.fn !== null) return false;
  const { abortsOn } = instanceOf(runner, node);
  // A negated test of an event says yes whenever nothing has happened, and that must not restart its branch.
  return abortsOn === 'success' ? !node.isNegated : abortsOn === 'open';
}

/** Fires a watch if its new answer calls for that. */
export function reactTo(runner: Runner, place: number, node: Node, answer: Status): void {
  trace(runner, 'check', node, answer);
  const isYes = answer === Status.Success;
  const hasChanged = answer !== recordedAnswer(runner, place);
  const firesOnEveryYes = abortsOnSuccess(runner, node);
  if (!hasChanged && !(isYes && firesOnEveryYes)) return;
  // Asking has run the user's code, which may have stopped the tree or interrupted the holder.
  const holder = holderOf(runner, node);
  if (!holder || isLoopCutShort(runner, holder)) return;

  if (node.isGuard) replaceWatch(runner, place, node, answer);
  // A guard that has ended only takes over when it opens, and a no from a test of an event only says that it was used up.
  const firesOnNo = !node.isGuard && !firesOnEveryYes;
  if (holder === node) {
    // A running guard fails on a no. On a yes, which is only news if it fires on every yes, its child starts again.
    abortBranch(runner, place, node, holder);
    if (!isYes) forceResult(runner, node, answer);
  } else if (isYes || firesOnNo) {
    abortBranch(runner, place, node, holder);
    leadBackTo(runner, node, holder, answer);
  }
}

/** Aborts the holder's running children, and drops the watches below it from `place` in the list on. */
function abortBranch(runner: Runner, place: number, cause: Node, holder: Node): void {
  trace(runner, 'fire', cause, holder);
  abortChildren(runner, holder, cause);
  dropWatches(runner, place, holder.index + 1, holder.end);
  endSleep(runner, holder);
  resumeAt(runner, holder);
}

/** Points every parent from the holder down at the watched task, which is to end with the answer that it just gave. */
function leadBackTo(runner: Runner, node: Node, holder: Node, answer: Status): void {
  forceResult(runner, node, answer);
  for (let step = node; step !== holder; step = step.parent!) {
    markForReentry(runner, step);
    setCursor(runner, step.parent!, step.place);
  }
  if (holder.overrides.onConditionalAbort && !isLoopCutShort(runner, holder)) {
    makeCurrent(runner, holder).onConditionalAbort(cursorOf(runner, holder));
  }
}
