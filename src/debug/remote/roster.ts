import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import { CROWD } from '../../runtime/manager/crowd';
import type { CoreManager } from '../../runtime/manager/core-manager';
import type { AgentRow, Update } from './protocol';
import { SourceList } from './source-list';

/** How many new agents one update lists, and how many known ones it checks. This keeps a crowd from holding up a tick. */
const MOST_LISTED = 1000;
const MOST_CHECKED = 300;

/** The list of agents as one page knows it. However long that page is silent, this holds no more than the crowd. */
export class Roster {
  readonly sources = new SourceList();
  private readonly keys = new WeakMap<BaseTree, number>();
  private nextKey = 0;
  private readonly known = new Map<number, { tree: BaseTree; row: AgentRow }>();
  /** Nothing announces a change of state, so the known trees are checked in turns. */
  private turn = this.known.values();
  private unsent: Set<BaseTree>;
  private gone: number[] = [];
  private isRewound = false;
  private readonly removers: (() => void)[];

  constructor(
    private readonly manager: CoreManager,
    private readonly labelOf: (tree: BaseTree) => string,
  ) {
    const crowd = manager[CROWD];
    this.unsent = new Set(manager.trees);
    this.removers = [
      crowd.spawnListeners.add((tree) => this.isRewound || this.unsent.add(tree)),
      crowd.destroyListeners.add((tree) => this.drop(tree)),
      crowd.rewindListeners.add(() => (this.isRewound = true)),
    ];
  }

  /** Undefined if the tree has been destroyed. */
  find(key: number): BaseTree | undefined {
    const tree = this.known.get(key)?.tree;
    return tree?.state === 'destroyed' ? undefined : tree;
  }

  treeOf(key: number): BaseTree {
    const tree = this.find(key);
    if (!tree) throw new RangeError('This tree was destroyed.');
    return tree;
  }

  /** The page may name the tree from now on. */
  introduce(tree: BaseTree): AgentRow {
    if (!this.keys.has(tree)) this.keys.set(tree, this.nextKey++);
    const { name, state } = tree;
    const row = {
      key: this.keys.get(tree)!,
      serial: tree[RUNNER].serial,
      label: this.labelOf(tree),
      tree: name,
      state,
      source: this.sources.placeOf(tree.definition),
    };
    if (state !== 'destroyed' && !this.known.has(row.key)) this.known.set(row.key, { tree, row });
    return row;
  }

  /** What has changed since the last call. */
  changes(): Update['agents'] {
    if (this.isRewound) this.followRewind();
    const changed: AgentRow[] = [];
    for (let left = Math.min(MOST_CHECKED, this.known.size); left > 0; left--) {
      const known = this.turn.next().value ?? (this.turn = this.known.values()).next().value!;
      const { tree, row } = known;
      const isSwapped = tree.name !== row.tree || this.sources.placeOf(tree.definition) !== row.source;
      if (tree.state !== row.state || isSwapped) changed.push((known.row = this.introduce(tree)));
    }
    let room = MOST_LISTED;
    for (const tree of this.unsent) {
      if (room-- === 0) break;
      this.unsent.delete(tree);
      if (tree.state !== 'destroyed') changed.push(this.introduce(tree));
    }
    return { changed, gone: this.gone.splice(0), hasMore: this.unsent.size > 0 };
  }

  close(): void {
    for (const remove of this.removers) remove();
    this.known.clear();
    this.unsent.clear();
  }

  private drop(tree: BaseTree): void {
    const key = this.keys.get(tree)!;
    this.unsent.delete(tree);
    if (this.known.delete(key)) this.gone.push(key);
  }

  /** A rewind destroys trees and brings others back, and tells nobody which. */
  private followRewind(): void {
    this.isRewound = false;
    for (const { tree } of this.known.values()) if (tree.state === 'destroyed') this.drop(tree);
    for (const tree of this.manager.trees) if (!this.known.has(this.keys.get(tree)!)) this.unsent.add(tree);
  }
}
