import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { Listeners } from '../../runtime/common/listeners';
import { describe, quote } from '../../runtime/common/text';
import type { CoreManager, SpawnedTree } from '../../runtime/manager/core-manager';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import { CROWD, type Crowd, managedRunnerOf } from '../../runtime/manager/crowd';
import { showsObject } from '../view/shown-value';
import { defaultLabel } from './agent-label';
import { tapBoard, tellMissing, trackObjects } from './board-tap';
import type { Happening, RecordedEntry } from './entries';
import { GizmoTap } from './gizmos/gizmo-tap';
import { PastDrawings } from './gizmos/past-drawings';
import { History } from './history';
import { Queue } from './queue';
import { checkRecordOptions, DEFAULT_MAX_ENTRIES, type RecordOptions } from './record-options';
import { RecordedTree } from './recorded-tree';
import { Recording } from './recording';
import { Stopwatch } from './stopwatch';
import { TreeTap } from './tree-tap';

/** Begins to record a manager's trees, also in the middle of a game. It changes nothing that they do. */
export function record(manager: CoreManager, options: RecordOptions = {}): Recorder {
  if (!(manager as CoreManager | undefined)?.[CROWD]) {
    throw new TypeError(`record takes a BehaviorManager, not ${describe(manager)}.`);
  }
  checkRecordOptions(options);
  const recorder = new Recorder(manager[CROWD], options);
  recorder.attach();
  return recorder;
}

/** A recording that grows as the game runs, and forgets its oldest ticks. */
export class Recorder extends Recording {
  readonly #crowd: Crowd;
  readonly #options: RecordOptions;
  readonly #stopwatch: Stopwatch | undefined;
  /** What `add` and `remove` said, which outranks the option `trees`. */
  readonly #chosen = new WeakMap<BaseTree, boolean>();
  /** Those that the option `trees` has refused. A rewind does not ask it again. */
  readonly #refused = new WeakSet<BaseTree>();
  /** Those that were recorded because of `add`. */
  readonly #added = new WeakSet<RecordedTree>();
  /** By serial, those whose spawn a rewind has undone. When the game spawns that tree again, its history goes on. */
  readonly #undone = new Map<number, RecordedTree>();
  /** Those whose objects are read again after each tick: the trees that `add` was called for. */
  readonly #tracked = new WeakSet<RecordedTree>();
  /** Those of them that are being recorded now. */
  readonly #trackedTrees = new Set<BaseTree>();
  readonly #taps = new Map<BaseTree, TreeTap>();
  /** Empty without the option `gizmos`. */
  readonly #gizmoTaps = new Map<BaseTree, GizmoTap>();
  readonly #pastDrawings: PastDrawings;
  /** Those whose tree is destroyed, whether or not that was recorded. Each goes with its last entry. */
  readonly #destroyed = new WeakSet<RecordedTree>();
  /** The squads that each tree was in when the recorder began to follow it. `squad-tap.ts` deals with later ones. */
  readonly #firstSquads = new WeakMap<BaseTree, readonly Blackboard[]>();
  readonly #boards = new WeakMap<Blackboard, History>();
  readonly #boardTaps = new Map<Blackboard, { users: number; close: () => void }>();
  /** Whose each entry is, oldest first. */
  readonly #order = new Queue<RecordedTree | History>();
  readonly #listeners = new Listeners<RecordedEntry, RecordedTree>();
  #removers: (() => void)[] | undefined;
  /** The tick that entries are stamped with is one after the latest, except for what was found at the very start. */
  #isStarting = true;
  /** The tick of the latest entry to be folded away. No earlier one can be looked at. */
  #forgotten = 0;

  /** @internal */
  constructor(crowd: Crowd, options: RecordOptions) {
    super();
    this.#crowd = crowd;
    // An array of trees is not kept, since it would keep them in memory after they are destroyed.
    this.#options = Array.isArray(options.trees) ? { ...options, trees: [] } : options;
    this.#stopwatch = options.clock && new Stopwatch(options.clock);
    this.#pastDrawings = new PastDrawings(options.maxEntries ?? DEFAULT_MAX_ENTRIES);
    this.clocks.push(crowd.scheduler.frameClock);
    if (Array.isArray(options.trees)) for (const tree of options.trees) this.#choose(tree);
  }

  get isAttached(): boolean {
    return this.#removers !== undefined;
  }

  /** Goes on recording after `detach`. The ticks that it missed count as one. */
  attach(): void {
    if (this.#removers) return;
    const crowd = this.#crowd;
    this.#removers = [
      crowd.spawnListeners.add((tree) => this.#guard(() => this.#consider(tree))),
      crowd.destroyListeners.add((tree) => this.#noteDestroyed(this.byTree.get(tree))),
      crowd.rewindListeners.add(() => this.#followRewind()),
      crowd.tickListeners.add(() => this.#endTick()),
    ];
    const living = new Set(crowd.trees.map((tree) => this.byTree.get(tree)));
    for (const recorded of this.recorded) if (!living.has(recorded)) this.#noteDestroyed(recorded);
    try {
      for (const tree of crowd.trees) this.#consider(tree);
    } catch (error) {
      this.detach();
      throw error;
    }
    this.#isStarting = false;
    const hasMissedTime = crowd.scheduler.frameClock !== this.clocks.at(this.clocks.length - 1);
    if (hasMissedTime && !crowd.scheduler.isInFrame) this.#endTick();
  }

  /** Stops recording, after which the game runs at full speed. What was recorded stays. */
  detach(): void {
    this.#removers?.forEach((remove) => remove());
    this.#removers = undefined;
    for (const tree of this.#taps.keys()) this.#release(tree);
  }

  /** Records this tree too, and the changes inside the objects that its variables hold. */
  add(tree: BaseTree): void {
    this.#choose(tree);
    const recorded = this.byTree.get(tree);
    if (recorded) this.#tracked.add(recorded);
    if (this.#taps.has(tree)) this.#trackedTrees.add(tree);
  }

  #choose(tree: BaseTree): void {
    if (tree?.[RUNNER]?.host !== this.#crowd) {
      throw new TypeError(`A recorder takes the trees of its own manager, and ${describe(tree)} is not one.`);
    }
    this.#chosen.set(tree, true);
    if (this.isAttached) this.#consider(tree);
  }

  /** Records this tree no further. What was recorded stays. */
  remove(tree: BaseTree): void {
    this.#chosen.set(tree, false);
    this.#added.delete(this.byTree.get(tree)!);
    this.#release(tree);
    this.#tracked.delete(this.byTree.get(tree)!);
  }

  /** Hears of each entry of a tree as it is recorded, which may be in the middle of a tick. Returns what stops this. */
  onEntry(listener: (entry: RecordedEntry, tree: RecordedTree) => void): () => void {
    return this.#listeners.add(listener);
  }

  /** @internal The tree that is being recorded into `recorded`. A rewind and a new spawn can make that another one. */
  treeOf(recorded: RecordedTree | undefined): BaseTree | undefined {
    return Array.from(this.#taps.keys()).find((tree) => this.byTree.get(tree) === recorded);
  }

  /** @internal Records `next` into the history of `old`, a destroyed tree whose place it has taken. */
  continueIn(old: BaseTree, next: BaseTree): void {
    const recorded = this.byTree.get(old);
    if (recorded && !this.treeOf(this.byTree.get(next))) {
      // A tree's tap is the last to hear that the tree is destroyed.
      if (this.#taps.has(old)) this.#tell(recorded, { type: 'state', state: 'destroyed' }, old.time);
      this.remove(this.treeOf(recorded) ?? old);
      if (this.#undone.get(recorded.serial) === recorded) this.#undone.delete(recorded.serial);
      Object.assign(recorded, { serial: next[RUNNER].serial, label: this.#labelOf(next) });
      this.byTree.set(next, recorded);
      // The earlier ticks need the boards that they had. To the history, the new tree has joined other squads.
      this.#firstSquads.set(next, this.#firstSquads.get(old)!);
    }
    this.add(next);
  }

  /** @internal Records this tree no further, and drops what was recorded. */
  forget(tree: BaseTree): void {
    const recorded = this.byTree.get(tree);
    this.remove(this.treeOf(recorded) ?? tree);
    if (recorded) this.#drop(recorded);
  }

  #consider(tree: BaseTree, isRewound = false): void {
    const { trees, label = defaultLabel } = this.#options;
    if (this.#taps.has(tree) || tree.state === 'destroyed') return;
    const runner = tree[RUNNER];
    const undone = this.byTree.has(tree) ? undefined : this.#undone.get(runner.serial);
    if (undone && this.#added.has(undone) && !this.#chosen.has(tree)) this.#chosen.set(tree, true);
    if (!(this.#chosen.get(tree) ?? (typeof trees === 'function' ? trees(tree as SpawnedTree) : trees === undefined))) {
      this.#refused.add(tree);
      return;
    }
    const name = this.byTree.get(tree)?.label ?? label(tree as SpawnedTree);
    if (typeof name !== 'string')
      throw new TypeError(`record: "label" gave ${describe(name)} for ${quote(tree.name)}.`);
    if (!this.#firstSquads.has(tree)) this.#firstSquads.set(tree, tree.squads);
    const shared = this.#sharedBy(tree).map((board) => this.#useBoard(board));
    const recorded = this.byTree.get(tree) ?? undone ?? new RecordedTree(runner.serial, name, shared);
    // With other inputs, the game may have given this serial to another agent.
    Object.assign(recorded, { label: name, shared });
    this.byTree.set(tree, recorded);
    this.recorded.add(recorded);
    this.#destroyed.delete(recorded);
    this.#undone.delete(runner.serial);
    if (this.#chosen.get(tree)) this.#added.add(recorded);
    this.#tap(tree, recorded, isRewound || undone !== undefined);
  }

  /** A rewind tells nobody what it changes, so every blackboard and tree is looked at afresh. */
  #followRewind(): void {
    const crowd = this.#crowd;
    this.#boardTaps.forEach((use, board) => {
      use.close();
      use.close = this.#tapBoard(board, this.#boards.get(board)!);
    });
    for (const [tree, tap] of Array.from(this.#taps)) {
      const recorded = this.byTree.get(tree)!;
      if (tree.state === 'destroyed') {
        this.#tell(recorded, { type: 'state', state: 'destroyed' }, recorded.history.now.time);
        this.#release(tree);
        this.#noteDestroyed(recorded);
      } else {
        tap.close();
        this.#tap(tree, recorded, true);
      }
    }
    for (const recorded of this.recorded)
      if (recorded.serial >= crowd.spawned) this.#undone.set(recorded.serial, recorded);
    for (const tree of crowd.trees) {
      if (this.#chosen.get(tree) || !this.#refused.has(tree))
        this.#guard(() => this.#consider(tree, this.byTree.has(tree)));
    }
  }

  #tap(tree: BaseTree, recorded: RecordedTree, isRewound: boolean): void {
    const runner = tree[RUNNER];
    const tell = (happening: Happening): void => {
      this.#tell(recorded, happening, runner.now);
      if (happening.type === 'state' && happening.state === 'destroyed') this.#release(tree);
    };
    this.#taps.set(
      tree,
      new TreeTap(
        managedRunnerOf(tree),
        recorded,
        tell,
        this.#stopwatch,
        isRewound,
        this.#firstSquads.get(tree)!,
        this.#labelOf,
      ),
    );
    if (this.#tracked.has(recorded)) this.#trackedTrees.add(tree);
    if (!this.#options.gizmos) return;
    const gizmoTap = new GizmoTap(managedRunnerOf(tree), recorded.history.now, tell, this.#pastDrawings);
    this.#gizmoTaps.get(tree)?.close();
    this.#gizmoTaps.set(tree, gizmoTap);
    // A paused game has no next tick to wait for. A tree that is being spawned does wait, since its agent may be half made.
    if (isRewound || this.#chosen.get(tree)) gizmoTap.draw();
  }

  /** For a tree that a reason mentions, which need not be recorded itself. */
  readonly #labelOf = (tree: BaseTree): string => {
    let label: unknown = this.byTree.get(tree)?.label;
    this.#guard(() => (label ??= this.#options.label?.(tree as SpawnedTree)));
    return typeof label === 'string' ? label : defaultLabel(tree);
  };

  #release(tree: BaseTree): void {
    const tap = this.#taps.get(tree);
    if (!tap) return;
    tap.close();
    this.#taps.delete(tree);
    this.#gizmoTaps.get(tree)?.close();
    if (this.#gizmoTaps.delete(tree))
      this.byTree.get(tree)!.history.now.drawings.forEach((drawing) => this.#pastDrawings.add(drawing));
    if (this.#trackedTrees.delete(tree)) this.#stopTracking(tree);
    this.#tell(this.byTree.get(tree)!, { type: 'detach' }, tree.time);
    for (const board of this.#sharedBy(tree)) {
      const use = this.#boardTaps.get(board)!;
      if (--use.users > 0) continue;
      use.close();
      this.#boardTaps.delete(board);
    }
  }

  #trackObjects(): void {
    this.#trackedTrees.forEach((tree) => {
      const [runner, recorded] = [tree[RUNNER], this.byTree.get(tree)!];
      const track = (board: Blackboard, owner: RecordedTree | History, time: number): void =>
        trackObjects(board, historyOf(owner).now, (name, value) =>
          this.#tell(owner, { type: 'variable', name, value, isTracked: true }, time),
        );
      track(runner.blackboard, recorded, runner.now);
      for (const board of this.#sharedBy(tree)) track(board, this.#boards.get(board)!, this.#crowd.scheduler.clock);
    });
  }

  /** The shared objects may be recorded further for other trees, and then they begin to age. */
  #stopTracking(tree: BaseTree): void {
    for (const board of this.#sharedBy(tree)) {
      const history = this.#boards.get(board)!;
      history.now.variables.forEach((value, name) => {
        if (!showsObject(value) || history.now.readAt.has(name)) return;
        this.#tell(history, { type: 'variable', name, value }, this.#crowd.scheduler.clock);
      });
    }
  }

  #sharedBy(tree: BaseTree): Blackboard[] {
    return [...this.#firstSquads.get(tree)!, this.#crowd.globals];
  }

  /** A shared variable is recorded once, however many trees see it. Its entries have the manager's time. */
  #useBoard(board: Blackboard): History {
    const history = this.#boards.get(board) ?? new History();
    this.#boards.set(board, history);
    const use = this.#boardTaps.get(board) ?? { users: 0, close: this.#tapBoard(board, history) };
    use.users++;
    this.#boardTaps.set(board, use);
    return history;
  }

  #tapBoard(board: Blackboard, history: History): () => void {
    const tell = (name: string, value: string): void => {
      if (history.now.variables.get(name) === value) return;
      this.#tell(history, { type: 'variable', name, value }, this.#crowd.scheduler.clock);
    };
    tellMissing(board, history.now.variables, tell);
    return tapBoard(board, tell);
  }

  #tell(owner: RecordedTree | History, happening: Happening, time: number): void {
    const entry = happening as Happening & { tick: number; time: number };
    entry.tick = this.#isStarting ? 0 : this.lastTick + 1;
    entry.time = time;
    historyOf(owner).add(entry);
    this.#order.push(owner);
    if (this.#order.length > (this.#options.maxEntries ?? DEFAULT_MAX_ENTRIES)) this.#forgetOldest();
    if (owner instanceof RecordedTree) this.#guard(() => this.#listeners.call(entry, owner));
  }

  #endTick(): void {
    const order = this.#order;
    this.#trackObjects();
    this.#taps.forEach((tap) => tap.tellClaims());
    this.#gizmoTaps.forEach((tap) => tap.draw());
    this.clocks.push(this.#crowd.scheduler.frameClock);
    this.#forgetTicksBefore(this.lastTick - (this.#options.maxTicks ?? 10_000));
    while (order.length > 0 && historyOf(order.at(0)).entries.at(0).tick < this.first) this.#forgetOldest();
  }

  #forgetOldest(): void {
    const owner = this.#order.shift();
    const history = historyOf(owner);
    this.#forgotten = history.forgetOldest().tick;
    this.#forgetTicksBefore(0);
    if (owner instanceof RecordedTree) this.#dropIfGone(owner);
  }

  #noteDestroyed(recorded: RecordedTree | undefined): void {
    if (!recorded) return;
    this.#destroyed.add(recorded);
    this.#dropIfGone(recorded);
  }

  #dropIfGone(recorded: RecordedTree): void {
    const { entries, now } = recorded.history;
    if (entries.length === 0 && !now.isFollowed && this.#destroyed.has(recorded)) this.#drop(recorded);
  }

  #drop(recorded: RecordedTree): void {
    this.recorded.delete(recorded);
    if (this.#undone.get(recorded.serial) === recorded) this.#undone.delete(recorded.serial);
  }

  #forgetTicksBefore(tick: number): void {
    for (; this.first < Math.max(tick, this.#forgotten) && this.clocks.length > 1; this.first++) this.clocks.shift();
  }

  /** What the user's callbacks throw must not land in the middle of a start or an abort. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#crowd.throwLater(error);
    }
  }
}

function historyOf(owner: RecordedTree | History): History {
  return owner instanceof History ? owner : owner.history;
}
