// The runtime's manager and trees, with searching, saving, hot reload and changes of squad added.
import type { AnyKeys } from './runtime/blackboard/keys';
import { findTrees, setGroup, type TreeQuery } from './runtime/manager/find-trees';
import { swapAll, swapTree } from './persistence/reload/swap-all';
import type { DecodeOptions, RestoreOptions, SnapshotOptions } from './persistence/snapshots/options';
import { restoreManager, restoreTree } from './persistence/snapshots/restore';
import { snapshotManager, snapshotTree } from './persistence/snapshots/save';
import type {
  FullManagerSnapshot,
  FullTreeSnapshot,
  ManagerSnapshot,
  TreeSnapshot,
} from './persistence/snapshots/format';
import type { Blackboard } from './runtime/blackboard/blackboard';
import { requireKnownOptions } from './runtime/common/options';
import type { TreeSettings } from './runtime/definition/settings';
import {
  requireDefinition,
  type AnyDefinition,
  type DefinitionFor,
  type TreeDefinition,
} from './runtime/definition/tree-definition';
import type { BaseTree } from './runtime/manager/base-tree';
import { holdersOf } from './runtime/manager/claims';
import {
  atRest,
  CoreManager,
  CoreTree,
  type ManagerOptions,
  type SpawnArguments,
} from './runtime/manager/core-manager';
import { CROWD, managedRunnerOf } from './runtime/manager/crowd';
import type { SpawnOptions } from './runtime/manager/spawn';
import { setMembership } from './runtime/manager/squads';

// In a program that imports this file, `context.tree` and `this.tree` have the type `BehaviorTree`.
declare module './runtime/manager/core-manager' {
  interface TreeKinds<Agent> {
    full: BehaviorTree<Agent>;
  }
}

/**
 * One agent's running instance of a definition, made by `manager.spawn`.
 * Its commands are safe inside any hook or listener, and do nothing once it is destroyed.
 */
export class BehaviorTree<out Agent = unknown> extends CoreTree<Agent> {
  override get manager(): BehaviorManager {
    return super.manager as BehaviorManager;
  }

  /** What `manager.find` and the tasks that address other trees know it by. Once set, it stays over a swap. */
  override get group(): TreeSettings['group'] {
    return this.settings.group;
  }

  override set group(group: TreeSettings['group']) {
    setGroup(managedRunnerOf(this), group);
  }

  /** From now on, uses the squad's variables in place of its own of those names, whose values are dropped. */
  join(squad: Blackboard): void {
    setMembership(managedRunnerOf(this), squad, true);
  }

  /** Stops sharing the squad's variables. Unless another of its squads has them, it gets its own, with their initial values. */
  leave(squad: Blackboard): void {
    setMembership(managedRunnerOf(this), squad, false);
  }

  /** Goes on with another definition. Tasks that match keep running with their state, the others are aborted, and variables that were set stay. */
  swap(definition: TreeDefinition<Agent>): void {
    requireDefinition('swap', definition);
    swapTree(this, definition);
  }

  /** The tree's state as JSON, for `manager.restore`. It holds the tree's own variables, and not shared ones. */
  snapshot(options: SnapshotOptions = {}): TreeSnapshot {
    return snapshotTree(managedRunnerOf(this), options);
  }
}

/** Owns trees and ticks them, and can find, save and swap them. The game calls `update(seconds)` once a frame. */
export class BehaviorManager<out World = unknown> extends CoreManager<World> {
  constructor(options: ManagerOptions<World, BehaviorTree> = {}) {
    super(options as ManagerOptions<World, CoreTree>);
  }

  /** @internal */
  protected override createTree(): BehaviorTree {
    return BehaviorTree.create() as BehaviorTree;
  }

  /** The trees that are not destroyed, in spawn order. The array does not change afterwards. */
  override get trees(): readonly BehaviorTree[] {
    return this[CROWD].trees as readonly BehaviorTree[];
  }

  /** Makes a tree for an agent, and starts it unless `startWhenEnabled` is off. It first ticks in the next frame. */
  override spawn<Agent, Keys = AnyKeys>(
    definition: DefinitionFor<NoInfer<Agent>, World, Keys>,
    agent: Agent,
    options?: SpawnOptions<NoInfer<Keys>>,
  ): BehaviorTree<Agent>;
  override spawn<Agent, Keys = AnyKeys>(
    definition: DefinitionFor<Agent, World, Keys>,
    ...rest: SpawnArguments<Agent, SpawnOptions<NoInfer<Keys>>>
  ): BehaviorTree<Agent>;
  override spawn(definition: DefinitionFor<unknown, World>, agent?: unknown, options?: SpawnOptions): BaseTree {
    return super.spawn(definition, agent, options);
  }

  /** The trees that match, in spawn order. `find<Npc>(…)` types them, on your word. */
  find<Agent = unknown>(query: TreeQuery = {}): BehaviorTree<NoInfer<Agent>>[] {
    requireKnownOptions('find', query, ['agent', 'group', 'name']);
    return findTrees(this[CROWD], query) as BehaviorTree<Agent>[];
  }

  /** The trees that hold a thing through `claim`, in spawn order. `holdersOf<Npc>(…)` types them, on your word. */
  holdersOf<Agent = unknown>(thing: unknown): BehaviorTree<NoInfer<Agent>>[] {
    return holdersOf<Agent>(this, thing);
  }

  /** Swaps every tree of one definition to another, and returns those trees. Dynamic subtrees that run it are swapped too. */
  swap<Agent>(from: DefinitionFor<Agent, World>, to: DefinitionFor<NoInfer<Agent>, World>): BehaviorTree<Agent>[] {
    requireDefinition('swap', from);
    requireDefinition('swap', to);
    return swapAll(this[CROWD], from, to) as BehaviorTree<Agent>[];
  }

  /** Makes a tree that goes on exactly as the one in `tree.snapshot()` would have. If it is refused, nothing changes. */
  restore<Agent>(
    snapshot: TreeSnapshot,
    definition: DefinitionFor<NoInfer<Agent>, World>,
    agent: Agent,
    options?: RestoreOptions,
  ): BehaviorTree<Agent>;
  restore(snapshot: TreeSnapshot, definition: DefinitionFor<unknown, World>): BehaviorTree;
  restore(snapshot: TreeSnapshot, definition: AnyDefinition, agent?: unknown, options: RestoreOptions = {}): BaseTree {
    return restoreTree(this[CROWD], snapshot as FullTreeSnapshot, definition, agent, options);
  }

  /** All trees, their agents (through `encode`), the globals and the squad blackboards as JSON, for `restoreAll`. */
  snapshot(options: SnapshotOptions = {}): ManagerSnapshot {
    return snapshotManager(atRest(this[CROWD], 'manager.snapshot'), options);
  }

  /** Replaces this manager's trees and globals with those of `manager.snapshot()`. If it is refused, nothing changes. */
  restoreAll<Agent = unknown>(snapshot: ManagerSnapshot, options: DecodeOptions): BehaviorTree<Agent>[] {
    const crowd = atRest(this[CROWD], 'manager.restoreAll');
    return restoreManager(crowd, snapshot as FullManagerSnapshot, options) as BehaviorTree<Agent>[];
  }
}
