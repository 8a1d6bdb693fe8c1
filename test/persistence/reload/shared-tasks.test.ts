import { Action, BehaviorManager, param, TreeBuilder, variable } from 'ticktree';
import { expect, it } from 'vitest';

class Heal extends Action {
  health = param.inOut();
  amount = param(1);

  onUpdate() {
    this.health.value += this.amount.value;
    return 'running';
  }
}

const health = variable('health', 0);
const healing = (amount) => new TreeBuilder('T').action(Heal, { health, amount }).build();

it('keeps the instance that findTasks gave for a class with only params working over a swap', () => {
  const manager = new BehaviorManager();
  const definition = healing(1);
  const [tree, other] = ['ada', 'bo'].map((agent) => manager.spawn(definition, agent));
  const [task] = tree.findTasks(Heal);
  manager.update(1);
  manager.swap(definition, healing(10));
  manager.update(1);

  expect(tree.findTasks(Heal)[0]).toBe(task);
  expect([task.agent, task.amount.value, task.health.value]).toEqual(['ada', 10, 11]);
  task.health.value = 50;
  expect([tree, other].map(({ blackboard }) => blackboard.get(health))).toEqual([50, 11]);
});
