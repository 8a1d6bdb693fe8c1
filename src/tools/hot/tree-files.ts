// What a page or a worker knows of its tree files: the definitions that each has given, and how its last save went.
import { swapAll } from '../../persistence/reload/swap-all';
import { getOrMake } from '../../runtime/common/cached';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Crowd } from '../../runtime/manager/crowd';

export interface SwapResult {
  /** How many trees were moved, in all managers. Dynamic subtrees are not counted. */
  readonly swapped: number;
  /** What the swap threw. Trees that it did not reach are moved at the next save. */
  readonly errors: readonly unknown[];
}

export interface TreeFile {
  /** From the root of the Vite project, with forward slashes. */
  readonly path: string;
  latest: AnyDefinition;
  /** The earlier definitions that some tree may still run, since a swap threw. */
  unfinished: readonly AnyDefinition[];
  /** Undefined until a save has reached the game. */
  lastSwap?: SwapResult;
}

const byPath = new Map<string, TreeFile>();
const byDefinition = new WeakMap<AnyDefinition, TreeFile>();
/** Weak, so that a manager which the game has dropped can be collected. */
const followers = new Set<WeakRef<Crowd>>();

/** The file that a definition came from, also if it has been saved since. */
export function fileOf(definition: AnyDefinition): TreeFile | undefined {
  return byDefinition.get(definition);
}

/** The newest definition from the same file. Any other value comes back as it is. */
export function latestOf<Definition>(definition: Definition): Definition {
  return (fileOf(definition as AnyDefinition)?.latest ?? definition) as Definition;
}

/** The crowds that are swapped at each save. */
export function followingCrowds(): Crowd[] {
  for (const follower of followers) if (!follower.deref()) followers.delete(follower);
  return Array.from(followers).flatMap((follower) => follower.deref() ?? []);
}

export function follow(crowd: Crowd): void {
  followers.add(new WeakRef(crowd));
}

/** Takes a file's first definition, or swaps in a later one. */
export function publishTree(path: string, definition: AnyDefinition): void {
  const file = getOrMake(byPath, path, (): TreeFile => ({ path, latest: definition, unfinished: [] }));
  byDefinition.set(definition, file);
  if (file.latest === definition) return;
  const earlier = [...file.unfinished, file.latest];
  file.latest = definition;
  let swapped = 0;
  const errors: unknown[] = [];
  for (const crowd of followingCrowds()) {
    for (const old of earlier) {
      try {
        swapped += swapAll(crowd, old, definition).length;
      } catch (error) {
        errors.push(error);
        // To throw would keep Vite from applying the other files of this update.
        console.error(`[ticktree] The swap of ${path} threw:`, error);
      }
    }
  }
  file.unfinished = errors.length > 0 ? earlier : [];
  file.lastSwap = { swapped, errors };
}
