import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';

it("a swap reloads the tree that a variable's function makes, and keeps its timers", () => {
  const shouts = [];
  const version = (word) => {
    const inner = new TreeBuilder('Shout')
      .cooldown(2.5)
      .do('Shout', () => shouts.push(word))
      .build();
    return new TreeBuilder('T', { restartWhenComplete: true }).subtree(variable('plan', () => inner)).build();
  };
  const manager = new BehaviorManager();
  const tree = manager.spawn(version('old'));
  manager.update(1);
  tree.swap(version('new'));
  manager.update(1);
  manager.update(1);
  expect(shouts).toEqual(['old']);
  manager.update(1);
  expect(shouts).toEqual(['old', 'new']);
});
