// `manager.swap`: replaces a definition wherever a manager runs it.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { initialValueOf } from '../../runtime/blackboard/variable';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { command } from '../../runtime/engine/commands';
import { performEmbedded } from '../../runtime/engine/embedded-tree';
import type { Runner } from '../../runtime/engine/state/runner';
import { RUNNER, type BaseTree } from '../../runtime/manager/base-tree';
import type { SpawnedTree } from '../../runtime/manager/core-manager';
import { indexBy } from '../../runtime/manager/find-trees';
import type { Crowd } from '../../runtime/manager/crowd';
import { checkSwapOptions, swap, type SwapOptions } from './swap';
import { updateInitialValue } from './variables';

const definitionOf = (tree: BaseTree): unknown => tree.definition;
const hasDynamicSubtree = (tree: BaseTree): boolean =>
  tree[RUNNER].program.instanced.some((node) => node.facts.embedsTree);

/** Returns the trees whose own definition was `from`. */
export function swapAll(crowd: Crowd, from: AnyDefinition, to: AnyDefinition, options: SwapOptions): BaseTree[] {
  checkSwapOptions(options);
  const trees = indexBy(crowd, definitionOf).find(from) as SpawnedTree<never>[];

  const swapEmbedded = ({ embedded }: Runner): void =>
    embedded?.forEach((_, task) =>
      performEmbedded(task, (inner) => {
        if (inner.program.definition === from) swap(inner, crowd.programOf(to), options);
        swapEmbedded(inner);
      }),
    );
  const replaceOn = (board: Blackboard): void => {
    for (const [, cell] of board.cells.entries()) if (cell.value === from) cell.value = to;
  };

  crowd.isolate(() => {
    for (const tree of trees) tree.swap(to, options);
    // The globals are there even while no tree runs the definition.
    for (const key of options.updateInitialValues ? to.variables : []) {
      if (key.scope === 'global') updateInitialValue(crowd.globals, from.summary.variables.get(key.name), key);
    }
    replaceOn(crowd.globals);
    for (const tree of indexBy(crowd, hasDynamicSubtree).find(true)) {
      const { blackboard } = tree[RUNNER];
      // A reset must not bring the old definition back. A factory is only called if it may have made that one.
      for (const [name, { key, value }] of blackboard.cells.entries()) {
        const { startingValues } = blackboard;
        const start = startingValues?.has(name)
          ? startingValues.get(name)
          : key && (value === from ? initialValueOf(key) : key.initial);
        if (start === from) blackboard.startingValues = new Map(startingValues).set(name, to);
      }
      [blackboard, ...blackboard.squads].forEach(replaceOn);
      command(tree[RUNNER], swapEmbedded);
    }
  });
  return trees;
}
