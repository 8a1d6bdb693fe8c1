// What a game knows of the files behind its definitions, kept for the pages that attach to it.
import type { AnyDefinition } from '../../runtime/definition/tree-definition';

/** Paths have forward slashes, and are absolute or from the project's root. */
export interface TreeSource {
  readonly path: string;
  /** Its bases and its subtrees' files. */
  readonly parts: readonly string[];
}

export interface Reload {
  readonly path: string;
  /** How many trees were moved to the new version. */
  readonly swapped: number;
  /** Why the game did not take it. */
  readonly error?: string;
}

/** A later reload has a higher `count`, whatever its file. */
export type CountedReload = Reload & { readonly count: number };

interface Notes {
  readonly sources: WeakMap<AnyDefinition, TreeSource>;
  /** The latest of each file, oldest first. */
  readonly reloads: Map<string, CountedReload>;
  count: number;
}

const NOTES = Symbol.for('ticktree.treeSources');
const MOST_RELOADS = 200;

/** A game can load several copies of the library, and they must all see the same notes. */
function notes(): Notes {
  const shared = globalThis as { [NOTES]?: Notes };
  return (shared[NOTES] ??= { sources: new WeakMap(), reloads: new Map(), count: 0 });
}

export function noteSource(definition: AnyDefinition, source: TreeSource): void {
  notes().sources.set(definition, source);
}

export function notedSourceOf(definition: AnyDefinition): TreeSource | undefined {
  return notes().sources.get(definition);
}

/** A save has reached the game, or has failed to. */
export function noteReload({ path, swapped, error }: Reload): void {
  const { reloads } = notes();
  reloads.delete(path);
  reloads.set(path, { path, swapped, error, count: ++notes().count });
  if (reloads.size > MOST_RELOADS) reloads.delete(reloads.keys().next().value!);
}

/** The latest reload of each file, oldest first. */
export function latestReloads(): CountedReload[] {
  return Array.from(notes().reloads.values());
}
