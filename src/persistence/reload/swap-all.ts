// `manager.swap`: replaces a definition wherever a manager runs it.
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { command, requestSwap } from '../../runtime/engine/commands';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import { managedRunnerOf, type Crowd } from '../../runtime/manager/crowd';
import { indexBy } from '../../runtime/manager/find-trees';
import { logIfAsked } from '../../runtime/manager/task-log';
import { revive, swap, swapEmbedded } from './swap';
import { followShared, replaceOn, replaceTrees } from './variables';

const definitionOf = (tree: BaseTree): unknown => tree.definition;
const hasDynamicSubtree = (tree: BaseTree): boolean =>
  tree[RUNNER].program.instanced.some((node) => node.facts.embedsTree);

/** What `tree.swap` does. */
export function swapTree(tree: BaseTree, definition: AnyDefinition): void {
  const runner = managedRunnerOf(tree);
  const crowd = runner.host;
  const program = crowd.programOf(definition);
  requestSwap(runner, () => {
    swap(runner, program);
    logIfAsked(runner, crowd.log);
  });
}

/** Returns the trees whose own definition was `from`. */
export function swapAll(crowd: Crowd, from: AnyDefinition, to: AnyDefinition): BaseTree[] {
  const trees = indexBy(crowd, definitionOf).find(from);
  if (from === to) return trees;
  const successors = new Map([[from, to]]);
  crowd.isolate(() => {
    for (const tree of trees) swapTree(tree, to);
    // The globals are there even while no tree runs the definition.
    for (const key of to.variables) {
      if (key.scope === 'global') followShared(crowd.globals, from.summary.variables.get(key.name), key);
    }
    replaceOn(crowd.globals, successors);
    for (const tree of indexBy(crowd, hasDynamicSubtree).find(true)) {
      replaceTrees(tree[RUNNER], successors);
      command(tree[RUNNER], (runner) => swapEmbedded(runner, successors) && revive(runner));
    }
  });
  return trees;
}
