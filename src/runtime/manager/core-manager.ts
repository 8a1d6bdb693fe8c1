import type { Blackboard } from '../blackboard/blackboard';
import { eventName, type EventKey } from '../blackboard/event';
import type { AnyKeys } from '../blackboard/keys';
import { unproxied } from '../common/brand';
import { requireKnownOptions } from '../common/options';
import type { TaskResult } from '../common/status';
import { quote } from '../common/text';
import { hasPassed, requireFiniteSeconds } from '../common/time';
import { checkOptions } from '../definition/option-check';
import type { AnyDefinition, DefinitionFor } from '../definition/tree-definition';
import { isBusy } from '../engine/state/tree-flags';
import { BaseTree, RUNNER } from './base-tree';
import { Crowd, CROWD, managedRunnerOf, type ManagedRunner } from './crowd';
import { checkBudget, type FrameBudget } from './frame-budget';
import { MANAGER_OPTIONS, type ManagerOptions as OptionsFor, type UpdateInterval } from './manager-options';
import { runToEnd, type RunOptions } from './run-to-end';
import { createRunner, type SpawnOptions } from './spawn';

/** The options of `manager.tick`. */
export interface TickOptions {
  /** Time to add to what `update` has collected. */
  seconds?: number;
}

/** The agent may be left out only if the tree does not need one. */
export type SpawnArguments<Agent, Options = SpawnOptions> = undefined extends Agent
  ? [agent?: Agent, options?: Options]
  : [agent: Agent, options?: Options];

/** One agent's running instance of a definition, made by a `CoreManager`. `BehaviorTree` adds saving, hot reload and changes of squad. */
export class CoreTree<out Agent = unknown> extends BaseTree<Agent> {
  /** @internal */
  static create(): CoreTree {
    return new this();
  }

  get manager(): CoreManager {
    return managedRunnerOf(this).host.manager as CoreManager;
  }
}

/** The kinds of tree that a program can have. The entry `ticktree` adds its own to this interface. */
export interface TreeKinds<Agent> {
  core: CoreTree<Agent>;
}

type Fullest<Kind> = [Kind] extends ['core'] ? Kind : Exclude<Kind, 'core'>;

/** The tree that tasks and callbacks are given: a `BehaviorTree`, or a `CoreTree` in a program that imports only `ticktree/core`. */
export type SpawnedTree<Agent = unknown> = TreeKinds<Agent>[Fullest<keyof TreeKinds<unknown>>];

/** The options of a manager's constructor. */
export type ManagerOptions<World = unknown, Tree = SpawnedTree> = OptionsFor<World, Tree>;

/** Owns trees and ticks them. The game calls `update(seconds)` once a frame. `BehaviorManager` adds searching, saving and hot reload. */
export class CoreManager<out World = unknown> {
  /** @internal */
  readonly [CROWD]: Crowd;
  readonly updateInterval: UpdateInterval;
  /**
   * While it is true, `update` and `tick` do nothing, and no tree is told. The inspector sets it to pause, step and stop
   * at breakpoints, so a game that reads it can freeze its world too.
   */
  paused = false;

  constructor(options: ManagerOptions<World, CoreTree> = {}) {
    unproxied(this);
    checkOptions('new BehaviorManager', options, MANAGER_OPTIONS, RangeError);
    this.updateInterval = options.updateInterval ?? 'everyFrame';
    this[CROWD] = new Crowd(this, () => this.createTree(), options as ManagerOptions<World, BaseTree>);
  }

  /** @internal */
  protected createTree(): CoreTree {
    return CoreTree.create();
  }

  /** Where `logTaskChanges` and the `log` task print. */
  get logger(): (line: string) => void {
    return this[CROWD].logger;
  }

  /** The variables with the scope `'global'`. */
  get globals(): Blackboard {
    return this[CROWD].globals;
  }

  /** The trees that are not destroyed, in spawn order. The array does not change afterwards. */
  get trees(): readonly CoreTree[] {
    return this[CROWD].trees as readonly CoreTree[];
  }

  /** How many trees are not destroyed. Unlike `trees.length`, it copies nothing after a spawn or a destroy. */
  get treeCount(): number {
    return this[CROWD].treeCount;
  }

  /** Makes a tree for an agent, and starts it unless `startWhenEnabled` is off. It first ticks in the next frame. */
  spawn<Agent, Keys = AnyKeys>(
    definition: DefinitionFor<NoInfer<Agent>, World, Keys>,
    agent: Agent,
    options?: SpawnOptions<NoInfer<Keys>>,
  ): CoreTree<Agent>;
  spawn<Agent, Keys = AnyKeys>(
    definition: DefinitionFor<Agent, World, Keys>,
    ...rest: SpawnArguments<Agent, SpawnOptions<NoInfer<Keys>>>
  ): CoreTree<Agent>;
  spawn(definition: AnyDefinition, agent?: unknown, options?: SpawnOptions): BaseTree {
    const crowd = this[CROWD];
    const runner = createRunner(crowd, definition, agent, options, crowd.spawned);
    crowd.spawned++;
    crowd.add(runner);
    if (runner.settings.startWhenEnabled) runner.tree.start();
    crowd.spawnListeners.call(runner.tree);
    return runner.tree;
  }

  /**
   * Spawns a tree that is destroyed when it ends, and gives its result: `'inactive'` if it was stopped or destroyed first.
   * An error that halts the tree rejects the promise. `onError` hears of that too, but `update` does not throw it.
   */
  run<Agent, Keys = AnyKeys>(
    definition: DefinitionFor<NoInfer<Agent>, World, Keys>,
    agent: Agent,
    options?: RunOptions<NoInfer<Keys>>,
  ): Promise<TaskResult | 'inactive'>;
  run<Agent, Keys = AnyKeys>(
    definition: DefinitionFor<Agent, World, Keys>,
    ...rest: SpawnArguments<Agent, RunOptions<NoInfer<Keys>>>
  ): Promise<TaskResult | 'inactive'>;
  run(
    definition: DefinitionFor<unknown, World>,
    agent?: unknown,
    { signal, ...options }: RunOptions = {},
  ): Promise<TaskResult | 'inactive'> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      runToEnd(
        managedRunnerOf(
          this.spawn(definition, agent, { ...options, startWhenEnabled: false, restartWhenComplete: false }),
        ),
        signal,
        resolve,
        reject,
      );
    });
  }

  /** Collects time, and ticks the trees if the update interval says so: at most once per call. */
  update(seconds: number, budget?: FrameBudget): void {
    const { updateInterval } = this;
    if (budget !== undefined) checkBudget(budget);
    const crowd = collect(this, 'manager.update', seconds);
    if (updateInterval === 'manual' || this.paused) return;
    if (
      updateInterval === 'everyFrame' ||
      crowd.treeInterval > 0 ||
      hasPassed(crowd.scheduler.collected, updateInterval)
    ) {
      crowd.isolate(frame, budget);
    }
  }

  /** Ticks all trees now, or one, whatever their intervals, with the time collected so far plus `seconds`. */
  tick(tree?: BaseTree, options?: TickOptions): void;
  tick(options: TickOptions): void;
  tick(first?: BaseTree | TickOptions, second?: TickOptions): void {
    const runner = (first as BaseTree | undefined)?.[RUNNER] as ManagedRunner | undefined;
    const options = (runner ? second : (first ?? second)) ?? {};
    requireKnownOptions('tick', options, ['seconds']);
    const { seconds = 0 } = options as TickOptions;
    if (!runner) {
      const crowd = collect(this, 'manager.tick', seconds);
      if (this.paused) return;
      crowd.scheduler.waiveIntervals();
      return crowd.isolate(frame);
    }

    requireFiniteSeconds('tick', seconds);
    const name = quote(runner.tree.name);
    if (runner.host !== this[CROWD]) throw new Error(`The tree ${name} belongs to another manager.`);
    if (isBusy(runner)) throw new Error(`The tree ${name} cannot be ticked from inside its own tick.`);
    if (runner.state !== 'running' || this.paused) return;
    this[CROWD].isolate(({ scheduler, active, tickListeners }) => {
      scheduler.tickNow(runner, seconds);
      if (!scheduler.isInFrame && active.depth === 0) tickListeners.call();
    });
  }

  /** Sends an event to every tree, in spawn order. */
  broadcast<Args extends unknown[]>(key: EventKey<Args>, ...args: NoInfer<Args>): void;
  broadcast(name: string, ...args: unknown[]): void;
  broadcast(key: { readonly name: string } | string, ...args: unknown[]): void {
    const name = eventName(key);
    this[CROWD].isolate(({ trees }) => trees.forEach((tree) => tree.send(name, ...args)));
  }

  /** Destroys every tree. Call it before loading the game's world, so that the old trees' `onEnd` hooks act on the old one. */
  destroyAll(): void {
    this[CROWD].isolate(({ trees }) => trees.forEach((tree) => tree.destroy()));
  }
}

/** The crowd of a manager none of whose trees is in the middle of anything. */
export function atRest(crowd: Crowd, where: string): Crowd {
  if (!crowd.scheduler.isInFrame && crowd.active.depth === 0) return crowd;
  throw new Error(`${where} cannot be called by a tree from inside its own tick. Call it between frames.`);
}

function collect(manager: CoreManager, where: string, seconds: number): Crowd {
  requireFiniteSeconds(where, seconds);
  const crowd = atRest(manager[CROWD], where);
  if (!manager.paused) crowd.scheduler.collect(seconds);
  return crowd;
}

function frame({ scheduler, tickListeners }: Crowd, budget?: FrameBudget): void {
  scheduler.frame(budget);
  tickListeners.call();
}
