import type { BaseTree } from '../../runtime/manager/base-tree';
import { force, forcingsOf, unforce, type ForcedResult } from '../forcing';

const MOST_TREES = 100;

/** By tree and task id, the page that forced it last. */
const owners = new WeakMap<BaseTree, Map<string, PageForcings>>();

/** The results that one page has forced. Any page may release one, and they all end with the page that made them. */
export class PageForcings {
  private readonly trees = new Set<BaseTree>();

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
    owners.set(tree, (owners.get(tree) ?? new Map<string, PageForcings>()).set(task, this));
    this.trees.add(tree);
  }

  /** In how many other trees this page is forcing a result. */
  countBesides(tree: BaseTree | undefined): number {
    for (const other of this.trees) {
      if (other.state === 'destroyed' || this.tasksIn(other).length === 0) this.release(other);
    }
    return this.trees.size - Number(this.trees.has(tree!));
  }

  releaseAll(): void {
    for (const tree of this.trees) this.release(tree);
  }

  private release(tree: BaseTree): void {
    for (const task of this.tasksIn(tree)) this.set(tree, task, null);
    this.trees.delete(tree);
  }

  private tasksIn(tree: BaseTree): string[] {
    return forcingsOf(tree)
      .map(([task]) => task)
      .filter((task) => owners.get(tree)?.get(task) === this);
  }
}
