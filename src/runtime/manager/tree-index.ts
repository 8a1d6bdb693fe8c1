import { getOrMake } from '../common/cached';
import { moveToBack, Ring, unlink } from '../common/ring';
import { RUNNER, type BaseTree } from './base-tree';

/** The start of the ring of one key's trees. */
interface Start extends Ring {
  /** A swap has put its trees out of spawn order. They are sorted when next asked for. */
  isUnsorted?: boolean;
}

interface Entry extends Ring {
  readonly tree: BaseTree;
  readonly key: unknown;
}

export function bySpawnOrder(first: BaseTree, second: BaseTree): number {
  return first[RUNNER].position - second[RUNNER].position;
}

/** A manager's trees by some key, in spawn order. */
export class TreeIndex {
  readonly #rings = new Map<unknown, Start>();
  readonly #entries = new Map<BaseTree, Entry>();

  constructor(
    trees: readonly BaseTree[],
    readonly keyOf: (tree: BaseTree) => unknown,
  ) {
    for (const tree of trees) this.add(tree);
  }

  /** The trees with this key that pass `test`. It stops looking once it has `limit` of them. */
  find(key: unknown, test: (tree: BaseTree) => boolean = () => true, limit: number = Infinity): BaseTree[] {
    const ring = this.#rings.get(key);
    if (ring?.isUnsorted) {
      ring.isUnsorted = false;
      for (const tree of this.find(key).sort(bySpawnOrder)) moveToBack(ring, this.#entries.get(tree)!);
    }
    const found: BaseTree[] = [];
    for (let entry = ring?.next as Entry; entry !== ring && found.length < limit; entry = entry.next as Entry) {
      if (test(entry.tree)) found.push(entry.tree);
    }
    return found;
  }

  add(tree: BaseTree): void {
    const key = this.keyOf(tree);
    const ring = getOrMake(this.#rings, key, (): Start => new Ring());
    const entry = Object.assign(new Ring(), { tree, key });
    if (ring.previous !== ring && bySpawnOrder((ring.previous as Entry).tree, tree) > 0) ring.isUnsorted = true;
    this.#entries.set(tree, entry);
    moveToBack(ring, entry);
  }

  remove(tree: BaseTree): void {
    const entry = this.#entries.get(tree);
    if (!entry) return;
    this.#entries.delete(tree);
    const isOnlyOne = entry.previous === entry.next;
    if (isOnlyOne) this.#rings.delete(entry.key);
    unlink(entry);
  }

  /** For when a tree's key may have changed. */
  update(tree: BaseTree): void {
    const entry = this.#entries.get(tree);
    if (!entry || entry.key === this.keyOf(tree)) return;
    this.remove(tree);
    this.add(tree);
  }
}
