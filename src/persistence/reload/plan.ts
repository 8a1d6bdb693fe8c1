// What is the same in the swaps of a whole crowd. Unlike a load, a swap has the old classes and options to go by.
import { isVariable } from '../../runtime/blackboard/variable';
import { cached } from '../../runtime/common/cached';
import { hasClass } from '../../runtime/common/makers';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import { heldBy, successorIn } from '../migration/held-trees';
import { withClassNames } from '../migration/identity';
import { match, type Match } from '../migration/match';
import { isSame } from '../values/kinds';

export interface SwapPlan extends Match {
  /** The nodes whose class is another than that of the task which they continue. */
  readonly reloaded: ReadonlySet<Node>;
  /** For each node of `to`, the one whose instance it takes over, since they match and have one class. */
  readonly donors: readonly (Node | undefined)[];
  /** For each tree that the old definition holds, the one that the new definition has in its place. */
  readonly successors: ReadonlyMap<AnyDefinition, AnyDefinition>;
}

export const swapPlansFrom: (from: Program) => (to: Program) => SwapPlan = /* @__PURE__ */ cached((from) =>
  cached((to) => plan(from, to)),
);

function plan(from: Program, to: Program): SwapPlan {
  const matched = match(withClassNames(from), withClassNames(to), to);
  const reloaded = new Set<Node>();
  const donors = to.nodes.map((node) => {
    const old = from.nodes[matched.origins[node.index]];
    if (!old) return undefined;
    const isReloaded = old.info.spec.taskClass !== node.info.spec.taskClass;
    if (isReloaded || hasOtherParams(old, node)) matched.tuned.add(node);
    if (!isReloaded) return old;
    reloaded.add(node);
    return undefined;
  });
  const successors = new Map<AnyDefinition, AnyDefinition>();
  heldBy(from.definition).forEach((place, tree) => {
    const next = heldBy(to.definition).has(tree) ? undefined : successorIn(to.definition, tree.name, place);
    if (next) successors.set(tree, next);
  });
  return { ...matched, reloaded, donors, successors };
}

/** An identity cannot tell two instances or two functions apart. Another function only matters to a watch that is not polled. */
function hasOtherParams(old: Node, { facts, info, isPolled }: Node): boolean {
  return Array.from(facts.params.keys()).some((name) => {
    const [before, now] = [old.info.spec.options[name], info.spec.options[name]];
    // An identity has an expression's text, so the same one in a file that was read again is no change.
    return !isVariable(now) && (!isPolled || (typeof now === 'object' && hasClass(now ?? []))) && !isSame(before, now);
  });
}
