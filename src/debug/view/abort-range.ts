// What the abort types of a tree mean, read from its shape alone.
import { endOf, pathTo, type TaskView, type TreeView } from './tree-view';

/** The tasks that a watch can abort, as indexes into the view. */
export interface AbortRange {
  /** Those in the watch's own branch. */
  readonly self: readonly number[];
  /** Those in branches of lower priority. */
  readonly lowerPriority: readonly number[];
}

/** The composites whose children always run from left to right. Under any other, every sibling may come later. */
const LEFT_TO_RIGHT = new Set(['sequence', 'selector']);

export function abortsSelf({ abort }: TaskView): boolean {
  return abort === 'self' || abort === 'both';
}

export function abortsLowerPriority({ abort }: TaskView): boolean {
  return abort === 'lowerPriority' || abort === 'both';
}

/** The nearest composite above a task, or -1. */
export function compositeAbove({ tasks }: TreeView, index: number): number {
  do index = tasks[index].parent;
  while (index >= 0 && tasks[index].kind !== 'composite');
  return index;
}

/** The task whose abort type applies to a conditional or a guard, or -1. */
export function ownerOf(view: TreeView, index: number): number {
  const { kind } = view.tasks[index];
  return kind === 'guard' ? index : kind === 'conditional' ? compositeAbove(view, index) : -1;
}

/** Whether the task records a watch. */
export function isWatched(view: TreeView, index: number): boolean {
  const owner = ownerOf(view, index);
  return owner >= 0 && view.tasks[index].enabled && view.tasks[owner].abort !== 'none';
}

/** What a conditional or a guard can abort. For a composite, what the conditionals that it owns can. */
export function abortRangeOf(view: TreeView, index: number): AbortRange {
  const self = new Set<number>();
  const lowerPriority = new Set<number>();
  const isComposite = view.tasks[index].kind === 'composite';
  for (let task = index, end = isComposite ? endOf(view, index) : index + 1; task < end; task++) {
    const owner = ownerOf(view, task);
    if (!isWatched(view, task) || (isComposite && owner !== index)) continue;
    if (abortsSelf(view.tasks[owner])) addBranches(self, view, owner, task);
    for (let holder = owner; abortsLowerPriority(view.tasks[holder]);) {
      holder = compositeAbove(view, holder);
      if (holder < 0 || view.tasks[holder].isParallel) break;
      addBranches(lowerPriority, view, holder, task);
    }
  }
  return { self: [...self], lowerPriority: [...lowerPriority] };
}

/** Adds the holder's branches that can be running after the watched task has answered. */
function addBranches(range: Set<number>, view: TreeView, holder: number, watched: number): void {
  const { children, type } = view.tasks[holder];
  const path = pathTo(view, watched);
  const own = path[path.indexOf(holder) + 1] ?? -1;
  for (const child of children) {
    if (child === own || (child < own && LEFT_TO_RIGHT.has(type))) continue;
    for (let task = child, end = endOf(view, child); task < end; task++) if (view.tasks[task].enabled) range.add(task);
  }
}
