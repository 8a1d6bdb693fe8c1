import { getOrMake } from '../common/cached';
import { overrideProblem, overridesOf, withSettings, type TreeSettings } from '../definition/settings';
import type { BaseTree } from './base-tree';
import type { Crowd, ManagedRunner } from './crowd';
import { TreeIndex } from './tree-index';

/** What `find` looks for. A tree must match every key that is given. */
export interface TreeQuery {
  agent?: unknown;
  group?: string | number;
  /** The definition's name. */
  name?: string;
}

/** A manager's index by some key. It is made at its first use, so pass the same function each time. */
export function indexBy(crowd: Crowd, keyOf: (tree: BaseTree) => unknown): TreeIndex {
  return getOrMake(crowd.indexes, keyOf, () => new TreeIndex(crowd.trees, keyOf));
}

const agentOf = (tree: BaseTree): unknown => tree.agent;
const groupOf = (tree: BaseTree): unknown => tree.settings.group;
const nameOf = (tree: BaseTree): unknown => tree.name;

/** The trees that match, in spawn order. A search by any key stops once it has `limit` of them. */
export function findTrees(crowd: Crowd, query: TreeQuery, limit: number = Infinity): BaseTree[] {
  const { agent, group, name } = query;
  const matches = (tree: BaseTree): boolean =>
    (group === undefined || groupOf(tree) === group) && (name === undefined || tree.name === name);
  if ('agent' in query) return indexBy(crowd, agentOf).find(agent, matches, limit);
  if (group !== undefined) return indexBy(crowd, groupOf).find(group, matches, limit);
  return name === undefined ? crowd.trees.filter(matches) : indexBy(crowd, nameOf).find(name, matches, limit);
}

export function setGroup(runner: ManagedRunner, group: TreeSettings['group']): void {
  const problem = overrideProblem('group', group);
  if (problem) throw new TypeError(problem);
  runner.settings = withSettings(runner.settings, { ...overridesOf(runner.settings), group: group ?? null! });
  runner.host.relabelled(runner);
}
