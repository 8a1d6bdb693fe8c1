// Where in an agent's tree the tasks of a file are.
import type { WrittenTree } from '../../../debug/remote/protocol';
import type { TreeDocument } from '../document/tree-document';
import { branchOfGame, branchOfTask, nameOfBranch, type Branch } from './branch';
import type { Relation } from './game-files';
import { pairsOf } from './pairing';

/** The agent's whole tree, or one of its subtrees. */
export interface Use {
  readonly root: Branch;
  /** The name of its tree. */
  readonly name: string;
  /** The names of the tasks that lead to it. Empty for the whole tree. */
  readonly label: string;
}

/** There are several if the agent has the file as a subtree in several places. */
export function usesOf(document: TreeDocument, written: WrittenTree, relation: Relation): Use[] {
  const root = branchOfGame(written);
  if (!root) return [];
  const whole = { root, name: written.name, label: '' };
  if (relation === 'own' || !document.root) return [whole];
  const all = [whole, ...subtreesIn(root, [])];
  const named = all.filter(({ name }) => name === document.fields.name);
  if (named.length > 0) return named;
  // It is the base of one of these trees, or it has been renamed. The one that is most like it is taken.
  const edited = branchOfTask(document.root);
  const likenesses = all.map((use) => pairsOf(edited, use.root).size);
  const { name } = all[likenesses.indexOf(Math.max(...likenesses))];
  return all.filter((use) => use.name === name);
}

function subtreesIn(task: Branch, above: readonly string[]): Use[] {
  const line = [...above, nameOfBranch(task)];
  if (!task.inner) return task.children.flatMap((child) => subtreesIn(child, line));
  return [{ ...task.inner, label: line.slice(-3).join(' > ') }, ...subtreesIn(task.inner.root, line)];
}
