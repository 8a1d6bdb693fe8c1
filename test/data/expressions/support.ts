import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { expression } from 'ticktree/data';

/** Keys that show nothing of their type, so that only the run can find a mistake. */
export const untyped = (values) => Object.entries(values).map(([name, value]) => variable(name, () => value));

/** What a text comes to inside a tree. It throws the tree's `TaskError`. */
export function evaluate(text, values = {}, { agent = {}, world, registry } = {}) {
  const value = expression(text, untyped(values), { registry });
  let result;
  const definition = new TreeBuilder('T').do('Read', (npc, context) => void (result = value(npc, context))).build();
  const manager = new BehaviorManager({ world });
  manager.spawn(definition, agent);
  manager.update(0.5);
  return result;
}

/** A seeded stream of whole numbers below a limit. */
export function dice(seed) {
  return (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}
