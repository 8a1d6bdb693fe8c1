import { Header } from './layout';

/** One agent's share of a page. `doubles` views the same memory as `ints`. */
export interface Block {
  ints: Int32Array;
  doubles: Float64Array;
  base: number;
}

const MAX_PAGE_INTS = 16_384;

/**
 * The memory for one manager's agents, in a few large pages: a typed array of its own would cost an agent more than its
 * state does. Pages never move, so spawning is safe in the middle of a tick. For speed, all definitions share them:
 * the blocks then lie in the order in which they tick, and the processor fetches them ahead.
 */
export class Pages {
  private last = pageOf(0);
  private used = 0;
  /** Those whose blocks are handed out again. */
  reused: WeakSet<Int32Array> = new WeakSet();

  /** Points `holder` at a new block of `size` integers. */
  assign(holder: Block, size: number): void {
    if (this.used + size > this.last.ints.length) {
      this.last = pageOf(Math.max(size, Math.min(2 * this.last.ints.length, MAX_PAGE_INTS)));
      this.reused.add(this.last.ints);
      this.used = 0;
    }
    point(holder, this.last, this.used + Header.Size);
    this.used += size;
  }

  /** For when the whole crowd is about to be replaced. Each present page is let go of with its last agent. */
  startAfresh(): void {
    this.last = pageOf(0);
    this.reused = new WeakSet();
  }
}

/** The blocks of one program's agents. */
export class StatePool {
  /** The block of every destroyed tree: nothing in it is running. */
  private readonly empty: Block;
  private readonly free: Block[] = [];

  /** `size` is in integers, and even, so that doubles are aligned. */
  constructor(
    readonly size: number,
    private readonly pages: Pages,
  ) {
    this.empty = pageOf(size);
  }

  /** Points `holder` at a block of zeros. */
  assign(holder: Block): void {
    let block = this.free.pop();
    while (block && !this.pages.reused.has(block.ints)) block = this.free.pop();
    if (block) point(holder, block, block.base);
    else this.pages.assign(holder, this.size);
  }

  /** Takes the block of `holder` back. It is left with the empty block's integers, and a copy of its header's doubles. */
  release(holder: Block): void {
    const doubles = holder.doubles.slice((holder.base - Header.Size) / 2, holder.base / 2);
    this.takeBack(holder);
    point(holder, { ...this.empty, doubles }, Header.Size);
  }

  takeBack({ ints, doubles, base }: Block): void {
    if (!this.pages.reused.has(ints)) return;
    ints.fill(0, base - Header.Size, base - Header.Size + this.size);
    this.free.push({ ints, doubles, base });
  }
}

/** Moves `holder` to another pool, with its header. */
export function moveBlock(holder: Block, from: StatePool, to: StatePool): void {
  const header = holder.ints.slice(holder.base - Header.Size, holder.base);
  from.takeBack(holder);
  to.assign(holder);
  holder.ints.set(header, holder.base - Header.Size);
}

function pageOf(size: number): Block {
  const ints = new Int32Array(size);
  return { ints, doubles: new Float64Array(ints.buffer), base: Header.Size };
}

function point(holder: Block, { ints, doubles }: Block, base: number): void {
  holder.ints = ints;
  holder.doubles = doubles;
  holder.base = base;
}
