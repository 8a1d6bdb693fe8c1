import type { RecordedEntry } from '../recording/entries';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { CROWD } from '../../runtime/manager/crowd';
import { sharedPauseOf, type SharedPause } from './shared-pause';

/** What a breakpoint waits for. */
export type Trigger = 'start' | 'abort';

export interface Hit {
  readonly task: string;
  readonly trigger: Trigger;
}

const MOST_BREAKPOINTS = 1000;

/** Pauses and steps a manager. The game's own loop makes each step, so that its world moves by one frame too. */
export class Transport {
  /** The breakpoint that made this pause. */
  hit: Hit | undefined = undefined;
  /** One page can step through the pause of another. */
  private readonly shared: SharedPause;
  /** By the tree's name, so that they outlast a swap and go along to the next agent of the same sort. */
  private readonly breakpoints = new Map<string, Record<Trigger, Set<string>>>();
  private readonly stopListening: () => void;

  constructor(
    private readonly manager: CoreManager,
    private readonly onChange: () => void,
  ) {
    this.shared = sharedPauseOf(manager);
    this.stopListening = manager[CROWD].tickListeners.add(() => this.endTick());
  }

  get isPaused(): boolean {
    return this.manager.paused || this.shared.stepper !== undefined;
  }

  pause(): void {
    this.shared.set(true, this.isPaused ? this.shared.owner : this);
    this.onChange();
  }

  resume(): void {
    this.shared.set(false, undefined);
    this.hit = undefined;
    this.onChange();
  }

  step(): void {
    this.pause();
    this.shared.set(false, this.shared.owner, this);
    this.hit = undefined;
  }

  hasBreakpoint(tree: string, task: string, trigger: Trigger): boolean {
    return this.breakpoints.get(tree)?.[trigger].has(task) ?? false;
  }

  listBreakpoints(): (Hit & { tree: string })[] {
    return Array.from(this.breakpoints).flatMap(([tree, ofTree]) =>
      (['start', 'abort'] as const).flatMap((trigger) =>
        Array.from(ofTree[trigger], (task) => ({ tree, task, trigger })),
      ),
    );
  }

  toggleBreakpoint(tree: string, task: string, trigger: Trigger): void {
    if (!this.hasBreakpoint(tree, task, trigger) && this.listBreakpoints().length >= MOST_BREAKPOINTS) {
      throw new RangeError(`A page may have ${MOST_BREAKPOINTS} breakpoints. Remove one first.`);
    }
    const ofTree = this.breakpoints.get(tree) ?? { start: new Set<string>(), abort: new Set<string>() };
    this.breakpoints.set(tree, ofTree);
    if (!ofTree[trigger].delete(task)) ofTree[trigger].add(task);
    if (ofTree.start.size + ofTree.abort.size === 0) this.breakpoints.delete(tree);
    this.onChange();
  }

  /** The tick that reaches a breakpoint still runs to its end, for every tree. */
  hear(tree: string, entry: RecordedEntry): void {
    if ((entry.type !== 'start' && entry.type !== 'abort') || !this.hasBreakpoint(tree, entry.task, entry.type)) return;
    this.stopAt({ task: entry.task, trigger: entry.type });
  }

  stopAt(hit: Hit): void {
    if (!this.manager.paused) this.hit = hit;
    this.pause();
  }

  close(): void {
    this.stopListening();
    const { shared } = this;
    if (shared.owner === this) shared.set(false, undefined);
    else if (shared.stepper === this) shared.set(true, shared.owner);
  }

  private endTick(): void {
    const { shared } = this;
    if (shared.stepper === this) this.pause();
    // Another page's step has left this page's breakpoint behind.
    else if (shared.stepper) this.hit = undefined;
    // The game has resumed by itself.
    else if (!this.manager.paused) {
      this.hit = undefined;
      if (shared.owner) shared.set(false, undefined);
    }
  }
}
