import type { BehaviorManager } from '../../behavior-manager';
import { swapAll } from '../../persistence/reload/swap-all';
import type { DecodeOptions } from '../../persistence/snapshots/options';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { CROWD, type Crowd } from '../../runtime/manager/crowd';

type Method = (...args: unknown[]) => unknown;
type LatestOf = <Definition>(definition: Definition) => Definition;

/** Makes a manager run the newest version of each definition that it has now, or is given later. */
export function useLatest(manager: CoreManager, latestOf: LatestOf): void {
  const crowd = manager[CROWD];
  const withLatestDefinitions = (options: unknown): unknown => {
    const definitions = (options as DecodeOptions | undefined)?.definitions;
    return Array.isArray(definitions) ? { ...(options as object), definitions: definitions.map(latestOf) } : options;
  };

  // `run` goes through `spawn`.
  mapArguments(manager, 'spawn', [latestOf]);
  mapArguments(manager, 'swap', [latestOf, latestOf]);
  mapArguments(manager, 'restore', [same, latestOf, same, withLatestDefinitions]);
  mapArguments(manager, 'restoreAll', [same, withLatestDefinitions]);
  runLatestPrograms(crowd, latestOf);

  for (const old of new Set(manager.trees.map((tree): AnyDefinition => tree.definition))) {
    swapAll(crowd, old, latestOf(old));
  }
}

const same = (value: unknown): unknown => value;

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
function runLatestPrograms(crowd: Crowd, latestOf: LatestOf): void {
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
