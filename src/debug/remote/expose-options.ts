import { requireKnownOptions } from '../../runtime/common/options';
import { describe, quote } from '../../runtime/common/text';
import type { CoreManager, SpawnedTree } from '../../runtime/manager/core-manager';
import { CROWD } from '../../runtime/manager/crowd';

/** The options of `exposeManager`. */
export interface ExposeOptions {
  /** Pages may look, and may not pause the game or change anything in it. */
  readOnly?: boolean;
  /** Names an agent, once for each page. The default is its `name` or `id` field, or else the tree's name and spawn number. */
  label?: (tree: SpawnedTree) => string;
  /** Hears of each tree that becomes a page's selected one, just afterwards. */
  onSelect?: (tree: SpawnedTree) => void;
}

const TYPES = { readOnly: 'boolean', label: 'function', onSelect: 'function' };

/** `more` gives the types of the caller's own options. */
export function checkExposure(where: string, manager: CoreManager | null, options: object, more: object = {}): void {
  if (!manager?.[CROWD]) throw new TypeError(`${where} takes a BehaviorManager first, not ${describe(manager)}.`);
  const types = { ...TYPES, ...more };
  requireKnownOptions(where, options, Object.keys(types));
  for (const [name, type] of Object.entries(types)) {
    const value: unknown = Reflect.get(options, name);
    if (value === undefined || typeof value === type) continue;
    throw new TypeError(`${where}: ${quote(name)} must be a ${type}, not ${describe(value)}.`);
  }
}
