import { isRecord } from '../../../runtime/common/plain-data';
import { isBehavior3 } from '../../../data/behavior3/project';
import { Source } from '../../../data/input/source';
import { attempt } from '../../editor/files/attempt';
import type { ProjectTree } from '../../editor/protocol';

/** The trees of a behavior3 project, and the one that an import with `wanted` takes. Other files have none. */
export function projectTrees(bytes: Uint8Array, wanted?: string): { trees: ProjectTree[]; chosen?: ProjectTree } {
  const json = attempt(() => new Source(bytes).json());
  const project = isBehavior3(json) && ('trees' in json ? json : json.data);
  if (!isRecord(project) || !Array.isArray(project.trees)) return { trees: [] };
  const trees = project.trees.filter(isRecord).map(({ id, title }) => ({
    key: String(id ?? title ?? ''),
    title: String(title ?? id ?? ''),
  }));
  const chosen =
    wanted === undefined
      ? (trees.find(({ key }) => key === project.selectedTree) ?? trees[0])
      : (trees.find(({ key }) => key === wanted) ?? trees.find(({ title }) => title === wanted));
  return { trees, chosen };
}
