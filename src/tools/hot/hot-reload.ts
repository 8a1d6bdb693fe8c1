import type { BehaviorManager } from '../../behavior-manager';
import { swapAll } from '../../persistence/reload/swap-all';
import type { DecodeOptions } from '../../persistence/snapshots/options';
import { describe } from '../../runtime/common/text';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { CROWD, type Crowd } from '../../runtime/manager/crowd';
import { follow, followingCrowds, latestOf, publishTree } from './tree-files';

type Method = (...args: unknown[]) => unknown;

/**
 * Keeps a manager on the newest version of each imported `*.tree.json`: a save swaps its living trees, and an older
 * definition that it is given stands for the newest. It needs the plugin of `ticktree/vite`, which removes it from a build.
 */
export function hotReload(manager: CoreManager): void {
  const crowd = (manager as CoreManager | undefined)?.[CROWD];
  if (!crowd) throw new TypeError(`hotReload takes a BehaviorManager or a CoreManager, not ${describe(manager)}.`);
  if (followingCrowds().includes(crowd)) return;
  follow(crowd);

  // `run` goes through `spawn`.
  mapArguments(manager, 'spawn', [latestOf]);
  mapArguments(manager, 'swap', [latestOf, latestOf]);
  mapArguments(manager, 'restore', [same, latestOf, same, withLatestDefinitions]);
  mapArguments(manager, 'restoreAll', [same, withLatestDefinitions]);
  runLatestPrograms(crowd);

  for (const old of new Set(manager.trees.map((tree): AnyDefinition => tree.definition))) {
    swapAll(crowd, old, latestOf(old));
  }
}

// The modules that the plugin writes reach it here, so that the entry has no export which users must not call.
Object.assign(hotReload, { publishTree });

const same = (value: unknown): unknown => value;

function withLatestDefinitions(options: unknown): unknown {
  const definitions = (options as DecodeOptions | undefined)?.definitions;
  return Array.isArray(definitions) ? { ...(options as object), definitions: definitions.map(latestOf) } : options;
}

/** Gives this one manager a method of its own, which changes the arguments. A `CoreManager` has only some of the methods. */
function mapArguments(manager: CoreManager, name: keyof BehaviorManager, maps: readonly (typeof same)[]): void {
  const method = (manager as BehaviorManager)[name] as Method | undefined;
  if (!method) return;
  const value: Method = (...args) =>
    method.apply(
      manager,
      args.map((argument, index) => (maps[index] ?? same)(argument)),
    );
  Object.defineProperty(manager, name, { value, writable: true, configurable: true });
}

/** Covers the definitions that pass no method of the manager: those of `tree.swap`, and of dynamic subtrees. */
function runLatestPrograms(crowd: Crowd): void {
  const outdated = new Set<AnyDefinition>();
  const { programOf } = crowd;
  const writable: { -readonly [Key in keyof Crowd]: Crowd[Key] } = crowd;
  writable.programOf = (definition) => {
    const latest = latestOf(definition);
    if (latest !== definition) outdated.add(definition);
    return programOf(latest);
  };
  // While its variable holds an old definition, a dynamic subtree would be made anew at each start, and lose its timers.
  crowd.tickListeners.add(() => {
    if (outdated.size === 0) return;
    const definitions = Array.from(outdated);
    outdated.clear();
    for (const old of definitions) swapAll(crowd, old, latestOf(old));
  });
}
