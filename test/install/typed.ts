// Compiled with neither DOM nor Node types. The exports make the compiler name the library's types in declarations.
import { Action, BehaviorManager, BehaviorTree, event, param, TreeBuilder, variable } from 'ticktree';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { explain, record } from 'ticktree/debug';
import { SpatialBuilder, type Mover } from 'ticktree/spatial';
import { testTask } from 'ticktree/testing';

export interface Courier extends Mover {
  delivered: number;
}

export const load = variable('load', 3);
export const arrived = event<[amount: number]>('arrived');

export class Deliver extends Action<Courier> {
  amount = param.required<number>();
  override onUpdate() {
    this.agent.delivered += this.amount.value;
    return true;
  }
}

export const builder = new SpatialBuilder<Courier>('Courier').sequence().moveTo({ x: 4, y: 0 }, { speed: 4 });
export const built = builder.action(Deliver, { name: 'Deliver', amount: load }).end().build();
export const registry = new TaskRegistry().add({ Deliver });
export const manager = new BehaviorManager();
export const recorder = record(manager);
export const definition = loadTree<Courier>(saveTree(built, { registry }), { registry });
export const tree = manager.spawn(definition, { position: { x: 0, y: 0 }, delivered: 0 });
manager.update(1);
export const explanation = explain(recorder, tree, 'Deliver');
export const harness = testTask(Deliver, { agent: tree.agent, params: { amount: 2 } });
harness.tick();
export const result = `${tree.status} ${explanation.reason} ${tree.agent.delivered}`;

export function mistakes() {
  // @ts-expect-error The amount is a number.
  builder.action(Deliver, { amount: 'three' });
  // @ts-expect-error The agent cannot deliver.
  new TreeBuilder<Mover>('Walker').action(Deliver, { amount: 1 });
  // @ts-expect-error The signal is typed, even here.
  builder.async('Fetch', (_agent, _context, signal) => signal.aborted.length);
  // @ts-expect-error Only a manager makes trees.
  new BehaviorTree();
}
