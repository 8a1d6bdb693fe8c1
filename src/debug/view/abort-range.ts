// The engine's scope of an abort, applied to a view and spelled out as the tasks that it covers.
import * as scope from '../../runtime/definition/abort-scope';
import { hasGraft } from './grafts';
import { endOf, pathTo, type TreeView } from './tree-view';

/** The tasks that a watch can abort, as indexes into the view. */
export interface AbortRange {
  /** Those in the watch's own branch. */
  readonly self: readonly number[];
  /** Those in branches of lower priority. */
  readonly lowerPriority: readonly number[];
}

/** The composites whose children always run from left to right. Under any other, every sibling may come later. */
const LEFT_TO_RIGHT = new Set(['sequence', 'selector']);

interface ScopedTask extends scope.Scoped<ScopedTask> {
  readonly index: number;
}

function scopedAt(view: TreeView, index: number): ScopedTask {
  const { parent, kind, abort } = view.tasks[index];
  return {
    index,
    kind,
    abort,
    // No abort reaches out of a dynamic subtree.
    get parent() {
      return parent < 0 || hasGraft(view.tasks[parent]) ? null : scopedAt(view, parent);
    },
  };
}

/** The nearest composite above a task, or -1. */
export function compositeAbove(view: TreeView, index: number): number {
  return scope.compositeAbove(scopedAt(view, index))?.index ?? -1;
}

/** The task whose abort type applies to a conditional or a guard, or -1. */
export function ownerOf(view: TreeView, index: number): number {
  return scope.ownerOf(scopedAt(view, index))?.index ?? -1;
}

/** Whether the task records a watch. */
export function isWatched(view: TreeView, index: number): boolean {
  return view.tasks[index].enabled && scope.abortScopeOf(scopedAt(view, index)) !== null;
}

/** What a conditional or a guard can abort. For a composite, what the conditionals that it owns can. */
export function abortRangeOf(view: TreeView, index: number): AbortRange {
  const self = new Set<number>();
  const lowerPriority = new Set<number>();
  const isComposite = view.tasks[index].kind === 'composite';
  for (let task = index, end = isComposite ? endOf(view, index) : index + 1; task < end; task++) {
    const watch = view.tasks[task].enabled && scope.abortScopeOf(scopedAt(view, task));
    if (!watch || (isComposite && watch.owner.index !== index)) continue;
    if (watch.abortsSelf) addBranches(self, view, watch.owner.index, task);
    for (let holder = watch.owner.index; holder !== watch.reach.index;) {
      holder = compositeAbove(view, holder);
      if (view.tasks[holder].isParallel) break;
      addBranches(lowerPriority, view, holder, task);
    }
  }
  return { self: Array.from(self), lowerPriority: Array.from(lowerPriority) };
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
