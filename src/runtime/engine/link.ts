// How a task instance finds its place in a tree, and the agent that it works for.
import type { Node } from './program/node';
import type { Link, Runner } from './state/runner';

// These are symbols so that they take no name from a user's subclass, and registered ones so that two copies of the
// library agree on them.
export const LINK: unique symbol = Symbol.for('ticktree.link');
export const NODE: unique symbol = Symbol.for('ticktree.node');

interface Linked {
  [LINK]?: Link;
  [NODE]?: Node;
}

/**
 * A cache for speed: the task that was called last, with its runner and its node. `this.agent` is one getter for all classes,
 * and a field that is read from objects of many classes at one place in the code is read slowly.
 */
const latest: { task: object | null; runner: Runner | null; node: Node | null } = {
  task: null,
  runner: null,
  node: null,
};

/** A shared task has another runner each time, so whatever goes back from one tree to another clears the cache. */
export function cacheLink(task: object | null, runner: Runner | null, node: Node | null): void {
  latest.task = task;
  latest.runner = runner;
  latest.node = node;
}

/** Keeps the cache from holding on to a tree that the game has let go of. */
export function clearLinkCache(): void {
  cacheLink(null, null, null);
}

export function linkTask(task: object, node: Node, link: Link): void {
  if (task === latest.task) clearLinkCache();
  (task as Linked)[LINK] = link;
  (task as Linked)[NODE] = node;
}

export function runnerOf(task: object): Runner {
  return task === latest.task ? latest.runner! : ((task as Linked)[LINK]?.runner ?? notInTree());
}

export function nodeOf(task: object): Node {
  return task === latest.task ? latest.node! : ((task as Linked)[NODE] ?? notInTree());
}

function notInTree(): never {
  throw new Error('This task is not in a tree yet. Use onAwake, or testTask in a test.');
}
