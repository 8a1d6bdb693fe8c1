import { brand } from '../common/brand';
import type { TaskResult, TaskStatus } from '../common/status';
import { requireSeconds } from '../common/time';
import type { TaskInfo } from '../definition/flatten';
import { resultFrom } from '../engine/answers';
import { interrupt } from '../engine/interrupts';
import { nodeOf, runnerOf } from '../engine/link';
import { abortChild, runChild } from '../engine/loops/own-update';
import { childAt, hasNextChild, nextChildIndex } from '../engine/loops/steering';
import { STATUS_NAMES } from '../engine/program/status';
import { scoreOf } from '../engine/scores';
import { runQuickly } from '../engine/short-cuts';
import { allowSleep } from '../engine/sleep';
import { isRunning, storedResultOf } from '../engine/state/task-state';
import { Task } from './task';

/**
 * A task with children. There are two ways to write one: steer the engine's loop through `canExecute`,
 * `currentChildIndex` and the hooks after them, or override `onUpdate` and call `runChild`, in which case
 * that loop's hooks are not called. Disabled children do not count, in `childCount` or in any index.
 */
export abstract class ParentTask<Agent = unknown, World = unknown> extends Task<Agent, World> {
  get childCount(): number {
    return nodeOf(this).children.length;
  }

  /** The decorated result of the child that ended last in this run, or `'inactive'` if none has. */
  get lastChildStatus(): TaskStatus {
    return STATUS_NAMES[storedResultOf(runnerOf(this), nodeOf(this))];
  }

  /** Asked once per class, outside any tree. */
  maxChildren(): number {
    return Infinity;
  }

  /**
   * Asked once per class, outside any tree. If true, each run continues the running children, starts more while
   * `canExecute()` holds, and then asks `overrideStatus`: with `'running'` if any child is, or else the latest result.
   */
  canRunParallelChildren(): boolean {
    return false;
  }

  /** Whether to start another child. If not, the task ends with `overrideStatus` of the latest result. */
  canExecute(): boolean {
    return hasNextChild(runnerOf(this), nodeOf(this));
  }

  /** The child to start. By default, the one after the last. */
  currentChildIndex(): number {
    return nextChildIndex(runnerOf(this), nodeOf(this));
  }

  onChildStarted(_index: number): void {}

  /** When a child has ended by itself. An aborted child is not reported. */
  onChildExecuted(_status: TaskStatus, _index: number): void {}

  /** Maps a child's result. */
  decorate(status: TaskStatus): TaskStatus | boolean {
    return status;
  }

  /** The last word on this task's status in each run. A result in place of `'running'` aborts the children. */
  overrideStatus(status: TaskStatus): TaskStatus | boolean {
    return status;
  }

  /** A watch fired, and this task is to go on from the child that leads to its conditional. */
  onConditionalAbort(_index: number): void {}

  /** Override it to run the children yourself. There is no default to call. */
  onUpdate(): TaskStatus | boolean {
    throw new Error('A parent runs its children with runChild(), not with super.onUpdate().');
  }

  /**
   * Inside `onUpdate`, gives a child one run, starting it if need be. A child that cannot run now reads as `'running'`.
   * Unless children may run in parallel, any other running child is aborted first.
   */
  runChild(index: number): TaskStatus {
    return STATUS_NAMES[runChild(runnerOf(this), nodeOf(this), index, runQuickly)];
  }

  /** Inside `onUpdate`, aborts a child if it is running. */
  abortChild(index: number): void {
    abortChild(runnerOf(this), nodeOf(this), index);
  }

  isChildRunning(index: number): boolean {
    return isRunning(runnerOf(this), childAt(nodeOf(this), index));
  }

  /** The child in its definition: its path and its options. */
  childInfo(index: number): TaskInfo {
    return childAt(nodeOf(this), index).info;
  }

  /** The child's `priority` option, or else its `getPriority()`. A decorator with neither stands for its own child. */
  childPriority(index: number): number {
    return scoreOf(runnerOf(this), nodeOf(this), index, 'priority');
  }

  /** The child's `getUtility()`. A decorator without one stands for its own child. */
  childUtility(index: number): number {
    return scoreOf(runnerOf(this), nodeOf(this), index, 'utility');
  }

  /**
   * A parent with `onUpdate` or `overrideStatus` keeps its tree awake. Calling this there promises that,
   * for `seconds`, a run in which the children only sleep would do nothing. It holds until the next run.
   */
  allowSleep(seconds: number = Infinity): void {
    allowSleep(runnerOf(this), nodeOf(this), requireSeconds('allowSleep', seconds));
  }

  /**
   * Ends this task with `status`, aborting its children. It can be called from anywhere, and does nothing unless
   * the task is running. No task below it goes on once the calling hook returns.
   */
  interrupt(status: TaskResult | boolean): void {
    interrupt(runnerOf(this), nodeOf(this), resultFrom(status, 'The caller of interrupt'));
  }
}
brand(ParentTask, undefined);
