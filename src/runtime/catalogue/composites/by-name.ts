import { Composite } from '../../base-tasks/composite';
import { cached } from '../../common/cached';
import { quote } from '../../common/text';
import { nameOfSpec, type TaskSpec } from '../../definition/task-spec';
import { nodeOf } from '../../engine/link';
import type { Node } from '../../engine/program/node';

const indexesByName = /* @__PURE__ */ cached(
  (node: Node) => new Map<unknown, number>(node.children.map(({ info }, at) => [info.name, at])),
);

/** The base of `states` and `switch`, which run one child at a time and know their children by name. */
export abstract class ByName extends Composite {
  // No watch can abort the children of a parallel kind. So a conditional in a child that has ended cannot lead back into it.
  override canRunParallelChildren(): boolean {
    return true;
  }
}

/** The index of the enabled child with this name, or -1. */
export function childNamed(parent: ByName, name: unknown): number {
  return indexesByName(nodeOf(parent)).get(name) ?? -1;
}

/** The index of the running child, or -1. A hot reload can move several running tasks here, and then the first stays. */
export function keepOneRunning(parent: ByName): number {
  let running = -1;
  for (let index = parent.childCount - 1; index >= 0; index--) {
    if (!parent.isChildRunning(index)) continue;
    if (running >= 0) parent.abortChild(running);
    running = index;
  }
  return running;
}

export function sameNameProblem(children: readonly TaskSpec[]): string | undefined {
  const seen = new Set<string>();
  for (const name of children.map(nameOfSpec)) {
    if (seen.has(name)) return `Two children are named ${quote(name)}. Rename one.`;
    seen.add(name);
  }
  return undefined;
}
