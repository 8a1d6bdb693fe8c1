import type { Task } from '../base-tasks/task';
import { cached } from '../common/cached';
import { isOrExtends } from '../definition/task-class';
import { nodeOf, runnerOf } from '../engine/link';
import type { Node } from '../engine/program/node';
import { instanceOf } from '../engine/state/task-state';
import { ByName } from './composites/by-name';

/**
 * The tasks of a class with which this one must not both act on one event. They are those inside it, and those in the
 * other branches of each ancestor that runs one branch at a time. The tasks of a dynamic subtree are not among them.
 */
export function rivalsOf<T extends Task>(task: T, Class: new () => T): T[] {
  const rivals: T[] = [];
  for (let fork: Node | null = nodeOf(task), from; fork; from = fork, fork = fork.parent) {
    if (fork.facts.isParallel && !isOrExtends(fork.info.spec.taskClass, ByName)) continue;
    for (const child of fork.children) {
      for (const node of child === from ? [] : listenersIn(child)) {
        if (isOrExtends(node.info.spec.taskClass, Class)) rivals.push(instanceOf(runnerOf(task), node) as unknown as T);
      }
    }
  }
  return rivals;
}

/** The tasks at or below this one that hear events. */
const listenersIn: (node: Node) => readonly Node[] = /* @__PURE__ */ cached((node: Node) => {
  const below = node.children.flatMap(listenersIn);
  return node.overrides.onEvent ? [node, ...below] : below;
});
