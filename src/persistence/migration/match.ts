// Finds, for each task of a tree, the task of an earlier version that it continues.
import { indexIn } from '../../runtime/common/index-in';
import { countUp, isSameList } from '../../runtime/common/lists';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import { Mode, type Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import { childrenIn, type Identity } from './identity';

/**
 * On the `meta` of classes whose tasks are renamed when they are tuned: a function that gives each task of a tree the name
 * that it had in an earlier version.
 */
export const FORMER_NAMES: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.formerNames');

export interface Renamed {
  [FORMER_NAMES]?(before: readonly Identity[], now: readonly Identity[]): (string | undefined)[];
}

/** How a program relates to an earlier version of its tree. */
export interface Match {
  readonly from: readonly Identity[];
  readonly now: readonly Identity[];
  readonly to: Program;
  /** For each node of `to`, the index of the task that it continues, or -1. */
  readonly origins: readonly number[];
  /** For each earlier task, the indexes of its children. */
  readonly formerChildren: readonly number[][];
  /** Both have the same tasks in the same places. */
  readonly fits: boolean;
  /** The nodes whose options are known to differ from those of the task that they continue. */
  readonly tuned: Set<Node>;
}

/** A task matches one of the same type with the same id, or else with the same name under a matching parent. */
export function match(from: readonly Identity[], now: readonly Identity[], to: Program): Match {
  const numbers = new Map<string, number>();
  const byKey = new Map(keysOf(from, numbers).map((key, index) => [key, index]));
  const metas = to.nodes.map(({ info }) => info.spec.taskClass.meta as Renamed | undefined);
  const names = metas.find((meta) => meta?.[FORMER_NAMES])?.[FORMER_NAMES]!(from, now);
  const candidates = keysOf(now, numbers, names).map((key) => byKey.get(key) ?? -1);
  const formerChildren = childrenIn(from);
  const origins = candidates.map((origin, index) => {
    const node = to.nodes[index];
    return origin >= 0 && knowsChildren(node) && !hasChildren(node, formerChildren[origin], candidates) ? -1 : origin;
  });
  const fits =
    from.length === now.length &&
    now.every(({ parent }, index) => origins[index] === index && parent === from[index].parent);
  const tuned = new Set(
    to.nodes.filter(({ index }) => (from[origins[index]]?.options ?? now[index].options) !== now[index].options),
  );
  return { from, now, to, origins, formerChildren, fits, tuned };
}

/** Whether the tasks fit, and no option is or may be different. */
export function isUnchanged({ fits, tuned, from }: Match): boolean {
  return fits && tuned.size === 0 && from[0].options !== undefined;
}

/** Whether a node's children continue just these tasks, in this order. */
export function hasChildren({ children }: Node, former: readonly number[], origins: readonly number[]): boolean {
  return isSameList(
    former,
    children.map(({ index }) => origins[index]),
  );
}

/** Whether a task is a composite whose fields may refer to its children by index. A state machine and a switch go by names. */
function knowsChildren({ info, mode }: Node): boolean {
  const type = builtInTypeOf(info.spec.taskClass);
  return info.kind === 'composite' && mode !== Mode.InOrder && type !== 'states' && type !== 'switch';
}

/** Keys are numbers, so that a path costs the same at any depth. */
function keysOf(tasks: readonly Identity[], numbers: Map<string, number>, names?: (string | undefined)[]): number[] {
  const twins = new Map<string, number>();
  const keyOf = (...parts: unknown[]): number => {
    const description = JSON.stringify(parts);
    return indexIn(numbers, description + countUp(twins, description));
  };
  const keys: number[] = [];
  // An id is unique within one use of a subtree, wherever in it the task has moved, and wherever that use has moved.
  const scopes: number[] = [];
  tasks.forEach(({ parent, type, id, name }, index) => {
    name = names?.[index] ?? name;
    const isLeaf = tasks[index + 1]?.parent !== index;
    const scope = scopes[parent] ?? -1;
    keys.push(id === undefined ? keyOf(keys[parent], name, type, isLeaf) : keyOf('id', scope, id, type, isLeaf));
    scopes.push(type === 'subtree' ? keyOf('subtree', scope, id ?? name) : scope);
  });
  return keys;
}
