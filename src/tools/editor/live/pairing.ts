// Finds, for each task of one version of a tree, the task that it is in another. Most tasks have no id to go by.
import { isSameBranch, isSameTask, tasksIn, type Branch } from './branch';

export type Pairs = ReadonlyMap<Branch, Branch>;
type Likeness = (mine: Branch, theirs: Branch) => boolean;

const hasSameType: Likeness = (mine, theirs) => mine.type === theirs.type;
const hasSameName: Likeness = (mine, theirs) =>
  hasSameType(mine, theirs) && mine.options.get('name') === theirs.options.get('name');

/** Among the children of a pair, the surest likeness is tried first. */
const AMONG_SIBLINGS = [isSameBranch, isSameTask, hasSameName, hasSameType];
/** A task that has moved to another parent needs more in common. */
const ANYWHERE: readonly Likeness[] = [
  isSameBranch,
  (mine, theirs) => mine.options.has('name') && hasSameName(mine, theirs),
];

/** It does not enter subtrees. `known` gives, by key, the pairs that hold unless the two trees are the same. */
export function pairsOf(mine: Branch, theirs: Branch, known?: ReadonlyMap<string, string>): Pairs {
  const [myTasks, theirTasks] = [tasksIn(mine), tasksIn(theirs)];
  if (isSameBranch(mine, theirs)) return new Map(myTasks.map((task, index) => [task, theirTasks[index]]));

  const pairs = new Map<Branch, Branch>();
  const free = new Set(theirTasks);
  const pair = (task: Branch, other: Branch | undefined): void => {
    if (other && !pairs.has(task) && free.delete(other)) pairs.set(task, other);
  };
  const pairAmong = (tasks: readonly Branch[], others: readonly Branch[], likenesses: readonly Likeness[]): void => {
    for (const isLike of likenesses) {
      for (const task of tasks.filter((one) => !pairs.has(one))) {
        const like = others.find((other) => free.has(other) && isLike(task, other));
        pair(task, like);
      }
    }
  };

  const byKey = new Map<unknown, Branch>(theirTasks.map((task) => [task.key, task]));
  const byId = new Map(theirTasks.map((task) => [task.options.get('id'), task]));
  byId.delete(undefined);
  for (const task of myTasks) pair(task, byKey.get(known?.get(task.key)));
  for (const task of myTasks) pair(task, byId.get(task.options.get('id')));
  pairAmong([mine], [theirs], AMONG_SIBLINGS);
  const pairChildren = (task: Branch): void =>
    pairAmong(task.children, pairs.get(task)?.children ?? [], AMONG_SIBLINGS);
  myTasks.forEach(pairChildren);
  for (const task of myTasks) {
    pairAmong([task], theirTasks, ANYWHERE);
    pairChildren(task);
  }
  return pairs;
}

/** By the game's tree, the ids that the editor's tasks had when the two were first compared, or were last the same. */
const remembered = new WeakMap<Branch, Map<string, string>>();

/** As `pairsOf`, but a task of the editor keeps its pair however it is changed or moved. */
export function lastingPairsOf(edited: Branch, running: Branch): Pairs {
  const known = remembered.get(running) ?? new Map<string, string>();
  remembered.set(running, known);
  const pairs = pairsOf(edited, running, known);
  const isFirst = !tasksIn(edited).some(({ key }) => known.has(key));
  if (isFirst || isSameBranch(edited, running)) pairs.forEach((theirs, mine) => known.set(mine.key, theirs.key));
  return pairs;
}
