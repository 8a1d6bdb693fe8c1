// How a tree in the editor differs from the one that an agent runs.
import { quote } from '../../../runtime/common/text';
import { textIn } from '../document/task-facts';
import { tasksOf, type DocumentTask, type TreeDocument } from '../document/tree-document';
import { showWritten } from '../document/view-of-document';
import { branchOfTask, differingOptions, nameOfBranch, tasksIn, type Branch } from './branch';
import { lastingPairsOf, type Pairs } from './pairing';

export interface Comparison {
  /** By key, the game's task for each of the editor's. One that is missing is not in the game. */
  readonly running: ReadonlyMap<string, Branch>;
  /** By key, sentences on what the game has instead. Only tasks that differ are here, the new ones among them. */
  readonly differences: ReadonlyMap<string, readonly string[]>;
}

/** A tree that is open in the editor. */
export interface OpenTree {
  readonly document: TreeDocument;
  /** The tree of one of its subtree tasks, if that is open too. */
  inner(task: DocumentTask): OpenTree | undefined;
}

export function compare(tree: OpenTree, root: Branch | undefined): Comparison {
  const { document } = tree;
  const mine = document.root && branchOfTask(document.root);
  const pairs: Pairs = mine && root ? lastingPairsOf(mine, root) : new Map();
  const [myParents, theirParents] = [parentsIn(mine), parentsIn(root)];
  const paired = new Set(pairs.values());
  const running = new Map<string, Branch>();
  const differences = new Map<string, string[]>();
  for (const task of tasksOf(document)) {
    const branch = branchOfTask(task);
    const theirs = pairs.get(branch);
    if (!theirs) {
      differences.set(task.key, ['This agent does not have this task.']);
      continue;
    }
    running.set(task.key, theirs);
    const [myParent, theirParent] = [myParents.get(branch), theirParents.get(theirs)];
    const isMoved = myParent ? !theirParent || pairs.get(myParent) !== theirParent : theirParent !== undefined;
    const place = theirParent ? `under ${quote(nameOfBranch(theirParent))}` : 'the root';
    const notes = [
      ...notesOnFields(branch, theirs),
      ...(isMoved ? [`In the game it is ${place}.`] : []),
      ...notesOnChildren(branch, theirs, pairs, paired),
      ...notesOnSubtree(tree.inner(task), theirs),
    ];
    if (notes.length > 0) differences.set(task.key, notes);
  }
  return { running, differences };
}

function parentsIn(root: Branch | undefined): Map<Branch, Branch> {
  const tasks = root ? tasksIn(root) : [];
  return new Map(tasks.flatMap((parent) => parent.children.map((child) => [child, parent] as const)));
}

function notesOnFields(mine: Branch, theirs: Branch): string[] {
  if (mine.type !== theirs.type) return [`In the game its type is ${quote(theirs.type)}.`];
  return differingOptions(mine, theirs).map((name) => {
    const value = theirs.options.get(name);
    return `In the game, ${name} is ${value === undefined ? 'not set' : showWritten(value)}.`;
  });
}

function notesOnChildren(mine: Branch, theirs: Branch, pairs: Pairs, paired: ReadonlySet<Branch>): string[] {
  const missing = theirs.children.filter((child) => !paired.has(child));
  const notes = missing.map((child) => `In the game it also has ${quote(nameOfBranch(child))}.`);
  const places = mine.children.map((child) => theirs.children.indexOf(pairs.get(child)!)).filter((at) => at >= 0);
  const isReordered = places.some((at, index) => at < places[index - 1]);
  return isReordered ? [...notes, 'In the game its children are in another order.'] : notes;
}

function notesOnSubtree(tree: OpenTree | undefined, { inner }: Branch): string[] {
  if (!tree || !inner) return [];
  if (textIn(tree.document.fields.name) !== inner.name) return [`In the game it runs the tree ${quote(inner.name)}.`];
  const isSame = tree.document.root && compare(tree, inner.root).differences.size === 0;
  return isSame ? [] : ['Tasks inside it differ from those in the game.'];
}
