import type { BaseTree } from '../../runtime/manager/base-tree';
import { force, forceAgain, forcingsOf, unforce, type ForcedResult } from '../forcing';

const MOST_TREES = 100;

type Made = readonly [page: PageForcings, result: ForcedResult];

/** By tree and task id, the page that forced it last. It outlasts the tree, which drops its forcings when it is destroyed. */
const owners = new WeakMap<BaseTree, Map<string, Made>>();

/** The results that one page has forced. Any page may release one, and they all end with the page that made them. */
export class PageForcings {
  /** A destroyed tree stays here, since a load or a rewind may bring its agent back. */
  readonly trees = new Set<BaseTree>();

  /** With null, the task answers for itself again. */
  set(tree: BaseTree, task: string, result: ForcedResult | null): void {
    if (result === null) {
      owners.get(tree)?.delete(task);
      return unforce(tree, task);
    }
    if (this.countBesides(tree) >= MOST_TREES) {
      throw new RangeError(`A page may force results in ${MOST_TREES} agents. Release some first.`);
    }
    force(tree, task, result);
    this.note(tree, task, result);
    for (const other of this.trees)
      if (this.trees.size > MOST_TREES && other.state === 'destroyed') this.release(other);
  }

  /** In how many other living trees this page is forcing a result. */
  countBesides(tree: BaseTree | undefined): number {
    let count = 0;
    for (const other of this.trees) {
      if (other.state === 'destroyed') continue;
      // A swap drops the forcings of the tasks that it removes.
      const inForce = new Map(forcingsOf(other));
      for (const [task] of this.madeIn(other)) if (!inForce.has(task)) owners.get(other)!.delete(task);
      if (this.madeIn(other).length === 0) this.trees.delete(other);
      else if (other !== tree) count++;
    }
    return count;
  }

  /** Moves what was forced in a destroyed tree to the one that has taken its place. */
  handOver(old: BaseTree, next: BaseTree): void {
    const made = this.madeIn(old);
    this.release(old);
    for (const [task, result] of made) {
      forceAgain(next, task, result);
      this.note(next, task, result);
    }
  }

  /** A rewind brings back destroyed trees without their forcings, and takes others away with theirs. */
  followRewind(): void {
    for (const tree of this.trees) {
      const inForce = new Map(forcingsOf(tree));
      for (const [task, result] of this.madeIn(tree)) {
        if (tree.state === 'destroyed') unforce(tree, task);
        else if (!inForce.has(task)) forceAgain(tree, task, result);
      }
    }
  }

  /** All that this page has forced, and whatever is forced in `selected`. */
  releaseAll(selected?: BaseTree): void {
    for (const tree of this.trees) this.release(tree);
    if (selected) for (const [task] of forcingsOf(selected)) this.set(selected, task, null);
  }

  private note(tree: BaseTree, task: string, result: ForcedResult): void {
    owners.set(tree, (owners.get(tree) ?? new Map<string, Made>()).set(task, [this, result]));
    this.trees.add(tree);
  }

  private release(tree: BaseTree): void {
    for (const [task] of this.madeIn(tree)) this.set(tree, task, null);
    this.trees.delete(tree);
  }

  private madeIn(tree: BaseTree): [task: string, result: ForcedResult][] {
    return Array.from(owners.get(tree) ?? [])
      .filter(([, [page]]) => page === this)
      .map(([task, [, result]]) => [task, result]);
  }
}
