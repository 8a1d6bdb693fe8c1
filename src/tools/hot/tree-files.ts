// What a game knows of its tree files: the definitions that each has given, and the managers that follow them.
import { swapAll } from '../../persistence/reload/swap-all';
import { getOrMake } from '../../runtime/common/cached';
import { messageOf } from '../../runtime/common/text';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { CROWD } from '../../runtime/manager/crowd';
import { noteReload, noteSource, type TreeSource } from '../../debug/remote/tree-sources';
import { useLatest } from './use-latest';

interface TreeFile {
  latest: AnyDefinition;
  /** The earlier definitions that some tree may still run, since a swap threw. They are moved at the next save. */
  unfinished: readonly AnyDefinition[];
}

/** Swaps its managers' trees when a file gives a new definition, and notes for the editor how that went. */
export class TreeFiles {
  private readonly byPath = new Map<string, TreeFile>();
  private readonly byDefinition = new WeakMap<AnyDefinition, TreeFile>();
  /** Weak, so that a manager which the game has dropped can be collected. */
  private followers: WeakRef<CoreManager>[] = [];

  /** `onSwapError` hears what a swap threw. The other managers are still swapped. */
  constructor(private readonly onSwapError: (error: unknown, path: string) => void) {}

  /** The one that `follow` was last called with comes last. */
  get managers(): CoreManager[] {
    this.followers = this.followers.filter((follower) => follower.deref());
    return this.followers.flatMap((follower) => follower.deref() ?? []);
  }

  /** The newest definition from the same file. Any other value comes back as it is. */
  readonly latestOf = <Definition>(definition: Definition): Definition =>
    (this.byDefinition.get(definition as AnyDefinition)?.latest ?? definition) as Definition;

  follow(manager: CoreManager): void {
    const others = this.managers.filter((each) => each !== manager);
    const isNew = others.length === this.followers.length;
    this.followers = [...others, manager].map((each) => new WeakRef(each));
    if (isNew) useLatest(manager, this.latestOf);
  }

  /** Takes a file's first definition, or swaps in a later one. */
  publish(source: TreeSource, definition: AnyDefinition): void {
    const { path } = source;
    const file = getOrMake(this.byPath, path, (): TreeFile => ({ latest: definition, unfinished: [] }));
    this.byDefinition.set(definition, file);
    noteSource(definition, source);
    if (file.latest === definition) return;
    const earlier = [...file.unfinished, file.latest];
    file.latest = definition;
    let swapped = 0;
    const errors: unknown[] = [];
    for (const manager of this.managers) {
      for (const old of earlier) {
        try {
          swapped += swapAll(manager[CROWD], old, definition).length;
        } catch (error) {
          errors.push(error);
        }
      }
    }
    file.unfinished = errors.length > 0 ? earlier : [];
    noteReload({ path, swapped, error: errors.length > 0 ? messageOf(errors[0]) : undefined });
    for (const error of errors) this.onSwapError(error, path);
  }

  /** A save could not be made into a definition, so the file's trees stay as they are. */
  refuse(path: string, error: string): void {
    noteReload({ path, swapped: 0, error });
  }
}
