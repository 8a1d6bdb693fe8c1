import { isRecord } from '../../../runtime/common/plain-data';
import { isBehavior3 } from '../../../data/behavior3/project';
import { Source } from '../../../data/input/source';
import { memberOf } from '../../editor/document/json';
import { dataOf, documentOf, mapTasks } from '../../editor/document/tree-document';
import { attempt } from '../../editor/files/attempt';
import type { FileData, ProjectTree } from '../../editor/protocol';

/** The trees of a behavior3 project, and the one that an import with `wanted` takes. Other files have none. */
export function projectTrees(bytes: Uint8Array, wanted?: string): { trees: ProjectTree[]; chosen?: ProjectTree } {
  const project = projectIn(bytes);
  const trees = treesOf(project).map((tree) => ({ key: keyOf(tree), title: String(tree.title ?? tree.id ?? '') }));
  const chosen =
    wanted === undefined
      ? (trees.find(({ key }) => key === project?.selectedTree) ?? trees[0])
      : (trees.find(({ key }) => key === wanted) ?? trees.find(({ title }) => title === wanted));
  return { trees, chosen };
}

/**
 * The importer writes out each tree that the tree `key` runs. This puts references in their place, and gives the keys
 * of those trees. `refs` has the `ref` for each tree of the project, by key.
 */
export function withReferences(
  data: FileData,
  bytes: Uint8Array,
  key: string,
  refs: ReadonlyMap<string, string>,
): { data: FileData; referred: string[] } {
  const nodes = treesOf(projectIn(bytes)).find((tree) => keyOf(tree) === key)?.nodes;
  const referred = new Set<string>();
  const document = mapTasks(documentOf(data), (task) => {
    // A task has the id of its node, and a node that runs a tree is named after that tree's id.
    const node = memberOf(nodes, String(task.fields.id));
    const target = String(memberOf(node, 'name'));
    if (task.fields.tree === undefined || !refs.has(target)) return task;
    referred.add(target);
    return { ...task, fields: { ...task.fields, tree: undefined, ref: refs.get(target) } };
  });
  return { data: dataOf(document), referred: Array.from(referred) };
}

function projectIn(bytes: Uint8Array): Record<string, unknown> | undefined {
  const json = attempt(() => new Source(bytes).json());
  const project = isBehavior3(json) && ('trees' in json ? json : json.data);
  return isRecord(project) ? project : undefined;
}

function treesOf(project: Record<string, unknown> | undefined): Record<string, unknown>[] {
  return Array.isArray(project?.trees) ? project.trees.filter(isRecord) : [];
}

function keyOf({ id, title }: Record<string, unknown>): string {
  return String(id ?? title ?? '');
}
