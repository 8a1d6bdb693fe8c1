// Reads and writes the state of tasks by its meaning rather than by its bits, so that stored data outlives the layout.
import type { TaskStatus } from '../../common/status';
import { Mode, type Node } from '../program/node';
import { Status, STATUS_NAMES, statusNamed } from '../program/status';
import type { Runner } from './runner';
import {
  cursorOf,
  forcedResultOf,
  forceResult,
  hasHookState,
  holdResult,
  isAsleep,
  isAwoken,
  isHolding,
  isRunning,
  markAwoken,
  markEnded,
  markStarted,
  mayHaveChanged,
  runIdOf,
  serviceTimeOf,
  setCursor,
  setMayHaveChanged,
  setRunId,
  setServiceTime,
  sleepUntil,
  storedResultOf,
  storeResult,
  wakeTimeOf,
} from './task-state';
import { setInterrupted } from './tree-flags';
import { recordedAnswer, recordWatch, watchedNode } from './watch-list';

/** One task's state. What is left out has its default. Snapshots store these keys, so they cannot be renamed. */
export interface TaskRecord {
  phase?: 'running' | 'holding';
  /** Of its latest child while it runs, and otherwise its own. */
  result?: TaskStatus;
  /** Its forced result. */
  verdict?: TaskStatus;
  /** Its cursor. */
  child?: number;
  /** Null for a sleep without end. */
  wakeAt?: number | null;
  serviceAt?: number | null;
  awoken?: true;
  changed?: true;
}

/** A watch: its task's index, and the recorded answer. */
export type WatchRecord = [task: number, answer: TaskStatus];

export function readTask(runner: Runner, node: Node): TaskRecord {
  const record: TaskRecord = {};
  const result = storedResultOf(runner, node);
  if (result !== Status.None) record.result = STATUS_NAMES[result];
  if (isRunning(runner, node)) {
    record.phase = isHolding(runner, node) ? 'holding' : 'running';
    if (forcedResultOf(runner, node) !== Status.None) record.verdict = STATUS_NAMES[forcedResultOf(runner, node)];
    // A parallel that runs its own children never reads its cursor.
    const hasCursor = node.mode !== Mode.OwnUpdate || !node.facts.isParallel;
    if (hasCursor && cursorOf(runner, node) > 0) record.child = cursorOf(runner, node);
    if (isAsleep(runner, node)) record.wakeAt = finiteOrNull(wakeTimeOf(runner, node));
    if (node.overrides.onService) record.serviceAt = finiteOrNull(serviceTimeOf(runner, node));
  }
  if (hasHookState(node) && isAwoken(runner, node)) record.awoken = true;
  if (hasHookState(node) && mayHaveChanged(runner, node)) record.changed = true;
  return record;
}

/** Writes all but `awoken`, which goes with the instance. */
export function writeTask(runner: Runner, node: Node, record: TaskRecord): void {
  const { phase, verdict, child = 0, wakeAt, serviceAt = 0 } = record;
  const result = statusNamed(record.result);
  if (phase) markStarted(runner, node);
  else markEnded(runner, node, result);
  storeResult(runner, node, result);
  setCursor(runner, node, child);
  // The definition may have changed since. A task that can no longer hold a result, or be given one, is run again.
  if (!isBare(node)) {
    if (phase === 'holding') holdResult(runner, node, result);
    forceResult(runner, node, statusNamed(verdict));
  }
  if (verdict) setInterrupted(runner, true);
  if (!hasHookState(node)) return;
  setRunId(runner, node, runIdOf(runner, node) || 1);
  setMayHaveChanged(runner, node, !!record.changed);
  if (phase && wakeAt !== undefined) sleepUntil(runner, node, wakeAt ?? Infinity);
  if (node.overrides.onService) setServiceTime(runner, node, serviceAt ?? Infinity);
}

/** What ties a run to the task instance that is doing it. It can move within a process, and is never stored. */
export type InstanceRecord = [runId: number, isAwoken: boolean];

export function readInstance(runner: Runner, node: Node): InstanceRecord {
  return [runIdOf(runner, node), isAwoken(runner, node)];
}

/** It follows `writeTask`, for an instance that goes on with its work in flight. */
export function writeInstance(runner: Runner, node: Node, [runId, wasAwoken]: InstanceRecord): void {
  setRunId(runner, node, runId);
  if (wasAwoken) markAwoken(runner, node);
}

export function readWatches(runner: Runner): WatchRecord[] {
  const watches: WatchRecord[] = [];
  for (let place = 0; place < runner.watchCount; place++) {
    const node = watchedNode(runner, place);
    if (node !== null) watches.push([node.index, STATUS_NAMES[recordedAnswer(runner, place)]]);
  }
  return watches;
}

/** A task that is gone, or is no longer watched, loses its watch. */
export function writeWatch(runner: Runner, node: Node | undefined, answer: TaskStatus): void {
  if (node?.isWatched) recordWatch(runner, node, statusNamed(answer));
}

/** Whether a task is an instant function, sequence or selector, with no hooks that could do anything to it. */
function isBare(node: Node): boolean {
  return !hasHookState(node) && node.isInstant && !node.isGuard && (node.fn !== null || node.mode === Mode.InOrder);
}

function finiteOrNull(time: number): number | null {
  return time < Infinity ? time : null;
}
