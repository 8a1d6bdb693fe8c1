// What a game knows of the files behind its definitions, kept for the pages that attach to it.
import { origins } from '../../data/files/origins';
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
type CountedReload = Reload & { readonly count: number };

interface Notes {
  readonly sources: WeakMap<AnyDefinition, TreeSource>;
  /** By path, those of the file's latest definition. */
  readonly parts: Map<string, readonly string[]>;
  /** The latest of each file, oldest first. */
  readonly reloads: Map<string, CountedReload>;
  count: number;
}

const NOTES = Symbol.for('ticktree.treeSources');
const MOST_RELOADS = 200;

/** A game can load several copies of the library, and they must all see the same notes. */
function notes(): Notes {
  const shared = globalThis as { [NOTES]?: Notes };
  return (shared[NOTES] ??= { sources: new WeakMap(), parts: new Map(), reloads: new Map(), count: 0 });
}

export function noteSource(definition: AnyDefinition, source: TreeSource): void {
  notes().sources.set(definition, source);
  notes().parts.set(source.path, source.parts);
}

/** What was noted, or else what the loader knew. The same definition always gives the same object. */
export function sourceOf(definition: AnyDefinition): Partial<TreeSource> | undefined {
  return notes().sources.get(definition) ?? origins.get(definition);
}

/** A save has reached the game, or has failed to. */
export function noteReload({ path, swapped, error }: Reload): void {
  const { reloads } = notes();
  reloads.delete(path);
  reloads.set(path, { path, swapped, error, count: ++notes().count });
  if (reloads.size > MOST_RELOADS) reloads.delete(reloads.keys().next().value!);
}

/** The latest reload of each file, oldest first. */
export function latestReloads(): (CountedReload & { parts: string[] })[] {
  const { reloads, parts } = notes();
  return Array.from(reloads.values(), (reload) => ({ ...reload, parts: Array.from(parts.get(reload.path) ?? []) }));
}
