import type { Blackboard } from '../blackboard/blackboard';
import { brand } from '../common/brand';
import type { GizmoDrawer } from '../common/gizmos';
import type { TaskStatus } from '../common/status';
import { requireSeconds } from '../common/time';
import type { TaskInfo } from '../definition/flatten';
import type { TaskMeta } from '../definition/task-class';
import type { TaskSpec } from '../definition/task-spec';
import { blackboardOf, contextOf } from '../engine/context';
import { LINK, NODE, nodeOf, runnerOf } from '../engine/link';
import { sleep, wake } from '../engine/sleep';
import { deltaTimeOf } from '../engine/state/runner';
import { isRunning, runIdOf } from '../engine/state/task-state';
import type { SpawnedTree } from '../manager/core-manager';
import type { Context } from './context';
import { restoreFields, saveFields } from './saved-fields';

/**
 * The base of all tasks. Each agent has its own instance, so fields are that agent's state.
 * The engine starts, ends and aborts a task; the task only decides. Hooks that a class does not override are not called.
 */
export abstract class Task<Agent = unknown, World = unknown> {
  /** Names the class in files, and describes it in the editor. */
  declare static readonly meta?: TaskMeta;
  /**
   * Promises that the class has no fields but params, and keeps no `this` for later, so that one instance
   * can serve every agent. Subclasses do not inherit it.
   */
  declare static readonly stateless?: boolean;
  /**
   * Set to false if the task keeps work in flight, such as a promise, in `#private` fields. A restored task is then woken,
   * so that it can start that work again, unless the snapshot was told to fail such work.
   */
  declare static readonly resumable?: boolean;
  /** A further check for `build()`. It gets the task's options, and returns what is wrong with them, if anything. */
  static validate?(options: Readonly<Record<string, unknown>>, children: readonly TaskSpec[]): string | undefined;

  /**
   * For the type checker only. A task fits any tree whose agent and world have at least what it needs,
   * and TypeScript can check "at least" only on the parameters of a function.
   */
  declare readonly '~needs': (agent: Agent, world: World) => void;
  /** @internal */
  declare [LINK]: unknown;
  /** @internal */
  declare [NODE]: unknown;

  /** @internal Fields with computed keys would compile to more code than this. */
  constructor() {
    this[LINK] = this[NODE] = undefined;
  }

  get agent(): Agent {
    return runnerOf(this).agent as Agent;
  }

  get tree(): SpawnedTree<Agent> {
    return runnerOf(this).tree as SpawnedTree<Agent>;
  }

  /** The tree's blackboard. Inside a subtree, it follows that subtree's bindings. */
  get blackboard(): Blackboard {
    return blackboardOf(runnerOf(this), nodeOf(this));
  }

  /** What a function at this place in the tree gets as its second argument. */
  get context(): Context<Agent, World> {
    return contextOf(runnerOf(this), nodeOf(this)) as unknown as Context<Agent, World>;
  }

  /** This task in its definition: its path, its options and its neighbours. */
  get taskInfo(): TaskInfo {
    return nodeOf(this).info;
  }

  get name(): string {
    return nodeOf(this).info.name;
  }

  get id(): string {
    return nodeOf(this).info.id;
  }

  /** The seconds for which the tree has run. */
  get time(): number {
    return runnerOf(this).now;
  }

  /** The seconds since the tree's previous tick. */
  get deltaTime(): number {
    return deltaTimeOf(runnerOf(this));
  }

  /** The next number of the tree's seeded stream, from 0 up to, but not including, 1. */
  get random(): () => number {
    return runnerOf(this).random.next;
  }

  /** Different in every run, and 0 while the task is not running. A callback compares it to tell that it is late. */
  get runId(): number {
    const runner = runnerOf(this);
    const node = nodeOf(this);
    return isRunning(runner, node) ? runIdOf(runner, node) : 0;
  }

  /** Skips `onUpdate` until `seconds` have passed, `wake()` is called or this run ends. */
  sleep(seconds: number = Infinity): void {
    sleep(runnerOf(this), nodeOf(this), requireSeconds('sleep', seconds));
  }

  /** Ends a `sleep`. For a conditional that is not polled, it says that the answer may have changed. */
  wake(): void {
    wake(runnerOf(this), nodeOf(this));
  }

  /** Once per tree instance, inside its first start. */
  onAwake(): void {}

  /** At the start of each run. */
  onStart(): void {}

  /** In the tick of `onStart`, and once in each later tick until it returns a result. */
  abstract onUpdate(): TaskStatus | boolean;

  /** When a run is cut short, just before `onEnd('inactive')`. */
  onAbort(): void {}

  /** Exactly once for each `onStart`, however the run ends. */
  onEnd(_status: TaskStatus): void {}

  /** When the tree is paused or resumed, whether or not this task is running. */
  onPause(_paused: boolean): void {}

  /** When the tree is started or restarted, but not on a resume or an automatic restart. */
  onBehaviorStart(): void {}

  /** When the root ends. */
  onBehaviorComplete(_status: TaskStatus): void {}

  /** For each event sent to the tree while it is running or paused, whether or not this task is running. */
  onEvent(_name: string, _args: readonly unknown[]): void {}

  /** In `tree.reset()`. Put back here whatever lasts for the life of the tree. */
  onReset(): void {}

  /** In `tree.destroy()`, if the task was awoken. */
  onDestroy(): void {}

  /** What a snapshot keeps of this task, and what a swap carries over to a reloaded class. By default, its own fields. */
  onSave(): unknown {
    return saveFields(this, nodeOf(this).facts);
  }

  /** Takes what `onSave` returned. It comes after `onAwake`, and a running task gets no new `onStart`. */
  onRestore(saved: unknown): void {
    restoreFields(this, nodeOf(this).facts, saved);
  }

  /** Its rank under a priority selector, unless it has the `priority` option. */
  getPriority(): number {
    return 0;
  }

  /** Its score under a utility selector. */
  getUtility(): number {
    return 0;
  }

  /** In `tree.drawGizmos(draw)`, whether or not this task is running. */
  onDrawGizmos(_draw: GizmoDrawer): void {}
}
brand(Task, undefined);
