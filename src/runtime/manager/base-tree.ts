import type { Blackboard } from '../blackboard/blackboard';
import { eventName, type EventKey } from '../blackboard/event';
import { brand } from '../common/brand';
import type { GizmoDrawer } from '../common/gizmos';
import { isActive, type TaskStatus, type TreeState } from '../common/status';
import type { TaskError } from '../common/task-error';
import { requireFiniteSeconds } from '../common/time';
import type { TreeSettings } from '../definition/settings';
import type { RunningDefinition } from '../definition/tree-definition';
import { haltingCommand, perform, requestPause, startingCommand } from '../engine/commands';
import { listen, send } from '../engine/events';
import { findStatus } from '../engine/find-status';
import { findTasks } from '../engine/find-tasks';
import { STATUS_NAMES } from '../engine/program/status';
import type { Host } from '../engine/state/runner';
import { isEnabled, setEnabled } from '../engine/state/tree-flags';
import { callAll, destroy, reset, restart, resume, start, stop } from '../engine/tree-life-cycle';
import type { ScheduledRunner, Scheduler } from './scheduler';

/** The key of a tree's runner. It is registered, so that the tools of another copy of the library find it too. */
export const RUNNER: unique symbol = Symbol.for('ticktree.runner');

/** @internal A runner, with as much of its manager as its tree needs to know. */
export interface TreeRunner extends ScheduledRunner {
  readonly host: Host & { readonly scheduler: Scheduler<ScheduledRunner> };
}

/**
 * One agent's running instance of a definition, made by `manager.spawn`: what a `BehaviorTree` and a `CoreTree` both have.
 * Its commands are safe inside any hook or listener, and do nothing once it is destroyed.
 */
export abstract class BaseTree<out Agent = unknown> {
  /** @internal The manager sets it. */
  declare [RUNNER]: TreeRunner;

  protected constructor() {
    this[RUNNER] = null!;
  }

  get agent(): Agent {
    return this[RUNNER].agent as Agent;
  }

  get definition(): RunningDefinition<Agent> {
    return this[RUNNER].program.definition as RunningDefinition<Agent>;
  }

  get name(): string {
    return this.definition.name;
  }

  /** The definition's settings, with the overrides given to `spawn`. */
  get settings(): Readonly<TreeSettings> {
    return this[RUNNER].settings;
  }

  get blackboard(): Blackboard {
    return this[RUNNER].blackboard;
  }

  /** The squad blackboards that it shares. */
  get squads(): readonly Blackboard[] {
    return this[RUNNER].board?.squads ?? [];
  }

  /** What `manager.find` and the tasks that address other trees know it by. */
  get group(): TreeSettings['group'] {
    return this.settings.group;
  }

  /** The seconds for which the tree has run. */
  get time(): number {
    return this[RUNNER].now;
  }

  get state(): TreeState {
    return this[RUNNER].state;
  }

  /** `'running'` from a start, then the root's status after its latest run, and `'inactive'` after a stop or an error. */
  get status(): TaskStatus {
    return STATUS_NAMES[this[RUNNER].status];
  }

  /** The seconds between this tree's ticks, so that far agents can think less often. With 0, it ticks in each of the manager's frames. */
  get updateInterval(): number {
    return this[RUNNER].host.scheduler.intervalOf(this[RUNNER]);
  }

  set updateInterval(seconds: number) {
    requireFiniteSeconds('updateInterval', seconds);
    this[RUNNER].host.scheduler.setInterval(this[RUNNER], seconds);
  }

  /** What halted the tree, until it is started again. */
  get error(): TaskError | undefined {
    return this[RUNNER].error;
  }

  /** Disabling stops the tree, or pauses it with `pauseWhenDisabled`. Enabling resumes it, or starts it with `startWhenEnabled`. */
  get enabled(): boolean {
    return isEnabled(this[RUNNER]);
  }

  set enabled(enabled: boolean) {
    setEnabled(this[RUNNER], enabled);
    if (enabled && this.settings.startWhenEnabled) this.start();
    else if (enabled) this.resume();
    else if (this.settings.pauseWhenDisabled) this.pause();
    else this.stop();
  }

  /**
   * `'running'`, or else how the task last ended: `'inactive'` if it was aborted or has not run. A unique name works too.
   * `'job/dig'` is the task `dig` of the tree that the dynamic subtree with the id `job` runs.
   */
  statusOf(id: string): TaskStatus {
    return STATUS_NAMES[findStatus(this[RUNNER], id)];
  }

  /** This agent's own instances of a task class. Disabled tasks have none, and nor do stateless ones that all agents share. */
  findTasks<T extends object>(Class: abstract new () => T): readonly T[] {
    return findTasks(this[RUNNER], Class);
  }

  /** Starts from the root, or resumes a paused tree. It does nothing to a running one. */
  start(): void {
    startingCommand(this[RUNNER], start);
  }

  /** Aborts the running tasks, and makes the tree idle. Variables and lifetime timers stay. */
  stop(): void {
    haltingCommand(this[RUNNER], stop);
  }

  /** Freezes the tree and its clock. */
  pause(): void {
    requestPause(this[RUNNER]);
  }

  /** Ends a pause. */
  resume(): void {
    startingCommand(this[RUNNER], resume);
  }

  /** Stops, then starts. */
  restart(): void {
    haltingCommand(this[RUNNER], restart);
  }

  /** Stops the tree, and puts its own variables and its lifetime timers back. */
  reset(): void {
    haltingCommand(this[RUNNER], reset);
  }

  /** Stops the tree for good, and takes it out of its manager. */
  destroy(): void {
    haltingCommand(this[RUNNER], destroy);
  }

  /** Listens to an event sent to this tree. Returns the function that unsubscribes. */
  on<Args extends unknown[]>(key: EventKey<Args>, listener: NoInfer<(...args: Args) => void>): () => void;
  on(name: string, listener: (...args: unknown[]) => void): () => void;
  on(key: { readonly name: string } | string, listener: (...args: unknown[]) => void): () => void {
    return listen(this[RUNNER], eventName(key), listener);
  }

  /** Tells the tree's tasks and listeners of an event, at once. */
  send<Args extends unknown[]>(key: EventKey<Args>, ...args: NoInfer<Args>): void;
  send(name: string, ...args: unknown[]): void;
  send(key: { readonly name: string } | string, ...args: unknown[]): void {
    send(this[RUNNER], eventName(key), args);
  }

  /** Calls `onDrawGizmos` on every task, if the tree is running or paused. */
  drawGizmos(draw: GizmoDrawer): void {
    if (!isActive(this)) return;
    perform(this[RUNNER], (runner) => callAll(runner, 'onDrawGizmos', draw));
  }
}
brand(BaseTree, 'tree');
