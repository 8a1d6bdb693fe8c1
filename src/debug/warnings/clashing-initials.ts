import { isPlainObject } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import type { SubtreeOptions } from '../../runtime/definition/check-tree';
import type { TaskInfo } from '../../runtime/definition/flatten';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { showValue } from '../view/shown-value';
import { definitionOf, type TreeView } from '../view/tree-view';

/** Values that are alike down to this depth count as equal. */
const MOST_DEPTH = 8;

/** A message for each variable to which this subtree gives an initial value that loses to another. */
export function clashingInitials(view: TreeView, index: number): string[] {
  const tree = definitionOf(view);
  const task = tree?.tasks[index];
  if (!tree || task?.kind !== 'subtree') return [];
  const around: AnyDefinition[] = [];
  for (let above = task.parent; above; above = above.parent) {
    if (above.kind === 'subtree') around.push(definitionIn(above));
  }
  around.push(tree);
  const bound = task.children[0].scope.aliases;
  // A tree that declares a variable has chosen its value for all the subtrees in it.
  const chosen = new Set(around.flatMap(({ source }) => source.variables.map(({ name }) => name)));

  return definitionIn(task).variables.flatMap(({ name, initial }) => {
    const winner = around[0].summary.variables.get(name);
    if (!winner || initial === undefined || bound?.has(name) || chosen.has(name)) return [];
    if (isAlike(initial, winner.initial, 0)) return [];
    return `This subtree starts ${quote(name)} at ${showValue(initial)}, but another part of the tree starts it at ${showValue(winner.initial)}, which wins: one name is one variable. Rename it, bind it here, or declare it in the outer tree.`;
  });
}

function definitionIn(subtree: TaskInfo): AnyDefinition {
  return (subtree.spec.options as unknown as SubtreeOptions).definition as AnyDefinition;
}

/** Functions and instances of classes cannot be compared without running the user's code, so they pass. */
function isAlike(a: unknown, b: unknown, depth: number): boolean {
  const isData = (value: unknown): value is Record<string, unknown> => Array.isArray(value) || isPlainObject(value);
  const isOpaque = (value: unknown): boolean => Object(value) === value && !isData(value);
  if (a === b || Object.is(a, b) || isOpaque(a) || isOpaque(b) || depth > MOST_DEPTH) return true;
  if (!isData(a) || !isData(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isAlike(a[key], b[key], depth + 1));
}
