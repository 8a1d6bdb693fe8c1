import { Blackboard } from '../blackboard/blackboard';
import { cached } from '../common/cached';
import { atWork, type Journal } from '../common/journal';
import { Listeners } from '../common/listeners';
import type { TreeState } from '../common/status';
import { throwAll, type TaskError } from '../common/task-error';
import type { AnyDefinition } from '../definition/tree-definition';
import { createProgram, instantiate } from '../engine/instances';
import { clearLinkCache } from '../engine/link';
import type { Program } from '../engine/program/program';
import { Pages } from '../engine/state/pool';
import type { ActiveLink, Host, Tracer } from '../engine/state/runner';
import { RUNNER, type BaseTree } from './base-tree';
import type { ManagerOptions } from './manager-options';
import { Scheduler, type ScheduledRunner } from './scheduler';
import { taskLog } from './task-log';
import type { TreeIndex } from './tree-index';

export const CROWD: unique symbol = Symbol.for('ticktree.crowd');

/** The runner of a tree that a manager has spawned. */
export interface ManagedRunner extends ScheduledRunner {
  readonly host: Crowd;
  tree: BaseTree;
}

export function managedRunnerOf(tree: BaseTree): ManagedRunner {
  return tree[RUNNER] as ManagedRunner;
}

/** What the trees of one manager have in common. The manager is its public face. */
export class Crowd implements Host<ManagedRunner> {
  readonly outer = null;
  readonly pages = new Pages();
  readonly instantiate = instantiate;
  readonly globals = new Blackboard();
  readonly world: unknown;
  readonly scheduler: Scheduler<ManagedRunner>;
  readonly executionsPerTick: number;
  /** The update interval that each tree starts with. */
  readonly treeInterval: number;
  seed: number;
  readonly log: Tracer = taskLog(this);
  /** How many trees have been spawned. */
  spawned = 0;
  /** How many trees are not destroyed. */
  treeCount = 0;
  readonly active: ActiveLink = { runner: null, depth: 0 };
  /** Hear of each tree that has been spawned or restored. */
  readonly spawnListeners = new Listeners<BaseTree>();
  /** Hear of each tree that is being destroyed. They must not throw. */
  readonly destroyListeners = new Listeners<BaseTree>();
  /** Tools hear here that a rewind is over. No other listener has heard of what it changed. They must not throw. */
  readonly rewindListeners = new Listeners<void>();
  /** Hear that a tick of the manager is over. */
  readonly tickListeners = new Listeners<void>();
  /** Those that `indexBy` has made, by the function that gives their keys. */
  readonly indexes = new Map<unknown, TreeIndex>();
  /** The semaphores that hold a place in each variable. Null until a restore of one tree needs to know. */
  semaphores: WeakMap<object, Set<object>> | null = null;
  /** Null until the first checkpoint. */
  journal: Journal | null = null;
  /** Where `logTaskChanges` and the `log` task print. */
  readonly logger: (line: string) => void;
  readonly programOf: (definition: AnyDefinition) => Program = cached((definition) =>
    createProgram(definition, this.active, this.pages),
  );
  /** Made when first asked for, so that spawning and destroying stay cheap. */
  list: readonly BaseTree[] | null = null;
  /** What `list` is copied from. Copying an array is many times as fast as visiting every runner again. */
  living: BaseTree[] | null = null;
  /** The errors to throw when the outermost `isolate` is over. */
  private readonly unhandled: unknown[] = [];
  private readonly onError: ManagerOptions<unknown, BaseTree>['onError'];
  private isIsolating = false;

  constructor(
    readonly manager: object,
    /** Makes a tree of the manager's kind, which has no runner yet. */
    readonly createTree: () => BaseTree,
    {
      seed = 0,
      executionsPerTick = 1,
      updateInterval,
      stagger = false,
      onError,
      logger,
      world,
    }: ManagerOptions<unknown, BaseTree>,
  ) {
    this.seed = seed;
    this.globals.sharedBy = this;
    this.world = world;
    this.executionsPerTick = executionsPerTick;
    this.onError = onError;
    this.scheduler = new Scheduler(stagger);
    this.treeInterval = stagger && typeof updateInterval === 'number' ? updateInterval : 0;
    this.logger = logger ?? ((line) => console.log(line));
  }

  get trees(): readonly BaseTree[] {
    this.living ??= this.scheduler.runners.map((runner) => runner.tree);
    return (this.list ??= Object.freeze(this.living.slice()));
  }

  add(runner: ManagedRunner): void {
    this.scheduler.roster.add(runner);
    this.treeCount++;
    this.living?.push(runner.tree);
    this.list = null;
    for (const index of this.indexes.values()) index.add(runner.tree);
  }

  /** For a squad that a tree is about to join. Checkpoints cover it from now on, even while it has no member. */
  share(squad: Blackboard): void {
    squad.sharedBy = this;
    this.journal?.noteSquad(squad);
  }

  /** `work` is given `argument`, so that a frame need not make a closure. */
  isolate<Argument>(work: (crowd: Crowd, argument?: Argument) => void, argument?: Argument): void {
    if (this.isIsolating) return work(this, argument);
    this.isIsolating = true;
    const outer = atWork.crowd;
    atWork.crowd = this;
    try {
      work(this, argument);
    } catch (error) {
      this.unhandled.push(error);
    }
    this.isIsolating = false;
    atWork.crowd = outer;
    clearLinkCache();
    if (this.unhandled.length > 0) throwAll(this.unhandled.splice(0));
  }

  /** Throws once the trees are at rest: when this call into the manager is over, or else the next. */
  throwLater(error: unknown): void {
    this.unhandled.push(error);
  }

  report(error: TaskError, runner: ManagedRunner): void {
    try {
      if (this.onError) this.onError.call(undefined, error, runner.tree);
      else if (error !== runner.extras!.settled) throw error;
    } catch (unhandled) {
      this.throwLater(unhandled);
    }
  }

  stateChanged(runner: ManagedRunner, previous: TreeState): void {
    this.scheduler.stateChanged(runner, previous);
    runner.extras?.stateChanged?.();
    if (runner.state !== 'destroyed') return;
    this.treeCount--;
    // The search is only worth it for a game that reads the list between changes. Otherwise destroying takes constant time.
    if (this.list) this.living!.splice(this.living!.indexOf(runner.tree), 1);
    else this.living = null;
    this.list = null;
    for (const index of this.indexes.values()) index.remove(runner.tree);
    this.destroyListeners.call(runner.tree);
  }

  relabelled(runner: ManagedRunner): void {
    for (const index of this.indexes.values()) index.update(runner.tree);
  }
}

/** For when trees have come, gone or changed their definitions by some other way than the crowd's methods. */
export function forgetLookUps(crowd: Crowd): void {
  crowd.list = crowd.living = null;
  crowd.indexes.clear();
}
