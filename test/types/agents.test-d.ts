import { Action, BehaviorManager, param, taskRef, TreeBuilder, type BehaviorTree, type TreeDefinition } from 'ticktree';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { testTask, testTree } from 'ticktree/testing';

interface Npc {
  health: number;
}
class Heal extends Action<Npc> {
  rate = param(1);
  override onUpdate = () => true;
}
class Fly extends Action<{ wings: number }> {
  healer = taskRef(Heal);
  override onUpdate = () => true;
}
const npc: Npc = { health: 1 };
const manager = new BehaviorManager();
const definition = new TreeBuilder<Npc>('Npc').action(Heal).build();
const tree = manager.spawn(definition, npc);

// A tree's own definition can be used again.
export const again: BehaviorTree<Npc>[] = [
  manager.spawn(tree.definition, npc),
  manager.restore(tree.snapshot(), tree.definition, npc),
  ...manager.find<Npc>({ name: 'Npc' }),
];
export const anyTrees: BehaviorTree[] = again;
manager.spawn(manager.trees[0].definition, npc);
// @ts-expect-error A tree's definition keeps the type of its agent.
manager.spawn(tree.definition, { wings: 2 });
new TreeBuilder<Npc>('Npc').do('Change', (_, context) => context.tree.swap(definition));
// @ts-expect-error A typed definition is still checked against its agent.
manager.spawn(definition, { wings: 2 });
// @ts-expect-error The same on a restore.
manager.restore(tree.snapshot(), definition, { wings: 2 });
// @ts-expect-error Without a type, what is found has an unknown agent.
export const guessed: BehaviorTree<Npc>[] = manager.find();

const registry = new TaskRegistry<Npc>()
  .add(Heal)
  .add('isHurt', (agent) => agent.health < 5)
  .add({ isWell: (agent) => agent.health > 5 });
// @ts-expect-error It needs another agent.
registry.add(Fly);
const loaded = loadTree('', { registry });
manager.spawn(loaded, npc);
// @ts-expect-error The registry has typed the tree.
manager.spawn(loaded, 7);
saveTree(definition, { registry });
export const anyRegistry: TaskRegistry<never, never> = registry;
loadTree<Npc & { wings: number }>('', { registry });
// @ts-expect-error The registry's tasks need health.
loadTree<{ wings: number }>('', { registry });
// @ts-expect-error They need it of an unknown agent too.
loadTree<unknown>('', { registry });
// @ts-expect-error One of the classes needs another agent.
registry.add(Heal, Fly);
// @ts-expect-error It is neither a class nor a function.
registry.add({ speed: 3 });
// @ts-expect-error The same holds under a name.
registry.add('speed', 3);
export function addHealing<Agent extends Npc>(to: TaskRegistry<Agent>): void {
  to.add(Heal).add('isHurt', (agent: Npc) => agent.health < 5);
}
export const fromUntyped: TreeDefinition<Npc> = loadTree<Npc>('', { registry: new TaskRegistry().add(Heal, Fly) });

testTask(Fly, { agent: { wings: 2 }, params: { healer: { onUpdate: () => false } } });
testTask(Fly, { agent: { wings: 2 } });
testTree(definition, { agent: npc, replace: { Heal: (agent) => agent.health > 1 } }).runUntil(
  ({ agent }) => agent.health > 2,
);
testTree(definition, { agent: npc, replace: [[Heal, ['running', true]]] }).runUntil(Heal);
