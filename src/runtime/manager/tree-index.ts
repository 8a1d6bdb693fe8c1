import type { BaseTree } from './base-tree';

/** A place in the ring of the trees that have one key. The first tree's `previous` is the last. */
class Entry {
  previous: Entry = this;
  next: Entry = this;

  constructor(
    readonly tree: BaseTree,
    public key: unknown,
    /** Its place in spawn order. */
    readonly order: number,
  ) {}
}

/**
 * A manager's trees by some key, in spawn order.
 * The trees of a key are linked, because reaching the first item of a `Set` gets slower with each one deleted before it.
 */
export class TreeIndex {
  readonly #firsts = new Map<unknown, Entry>();
  readonly #entries = new Map<BaseTree, Entry>();
  /** The keys whose trees are out of spawn order since a swap. They are sorted when next asked for. */
  readonly #unsorted = new Set<unknown>();
  #added = 0;

  constructor(
    trees: readonly BaseTree[],
    readonly keyOf: (tree: BaseTree) => unknown,
  ) {
    for (const tree of trees) this.add(tree);
  }

  /** The trees with this key that pass `test`. It stops looking once it has `limit` of them. */
  find(key: unknown, test: (tree: BaseTree) => boolean = () => true, limit: number = Infinity): BaseTree[] {
    if (this.#unsorted.delete(key)) this.#sort(key);
    const found: BaseTree[] = [];
    const first = this.#firsts.get(key);
    for (let entry = first; entry && found.length < limit; entry = entry.next === first ? undefined : entry.next) {
      if (test(entry.tree)) found.push(entry.tree);
    }
    return found;
  }

  add(tree: BaseTree): void {
    const entry = new Entry(tree, this.keyOf(tree), this.#added++);
    this.#entries.set(tree, entry);
    this.#link(entry);
  }

  remove(tree: BaseTree): void {
    const entry = this.#entries.get(tree);
    if (!entry) return;
    this.#entries.delete(tree);
    this.#unlink(entry);
  }

  /** For when a tree's key may have changed. */
  update(tree: BaseTree): void {
    const entry = this.#entries.get(tree);
    if (!entry || entry.key === this.keyOf(tree)) return;
    this.#unlink(entry);
    entry.key = this.keyOf(tree);
    this.#link(entry);
    if (entry.previous.order > entry.order) this.#unsorted.add(entry.key);
  }

  #sort(key: unknown): void {
    const entries = this.find(key).map((tree) => this.#entries.get(tree)!);
    this.#firsts.delete(key);
    for (const entry of entries.sort((a, b) => a.order - b.order)) this.#link(entry);
  }

  #link(entry: Entry): void {
    const first = this.#firsts.get(entry.key);
    if (!first) this.#firsts.set(entry.key, entry);
    entry.previous = first?.previous ?? entry;
    entry.next = first ?? entry;
    entry.previous.next = entry.next.previous = entry;
  }

  #unlink(entry: Entry): void {
    const { key, previous, next } = entry;
    previous.next = next;
    next.previous = previous;
    if (next === entry) {
      this.#firsts.delete(key);
      this.#unsorted.delete(key);
    } else if (this.#firsts.get(key) === entry) this.#firsts.set(key, next);
  }
}
