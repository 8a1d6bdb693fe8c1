// An app can load the ESM and CommonJS copies of the library together.
import { expect, it, vi } from 'vitest';
import * as first from 'ticktree';
import { TaskRegistry } from 'ticktree/data';

vi.resetModules();
const second = await import('../src/index?second');
const { saveTree } = await import('../src/data/index?second');
const count = first.variable('count', 0);

it("one copy builds and runs another's tasks, keys and subtrees", () => {
  class Count extends first.Action {
    total = first.param.inOut();
    onUpdate() {
      return (this.total.value += this.deltaTime) > 0;
    }
  }
  const inner = new first.TreeBuilder('Inner').sequence().wait(1).action(Count, { total: count }).end().build();
  const manager = new second.BehaviorManager();
  const tree = manager.spawn(new second.TreeBuilder('Outer').subtree(inner).build());
  manager.update(2);
  manager.update(2);
  expect([first.Action === second.Action, tree.status, tree.blackboard.get(count)]).toEqual([false, 'success', 2]);
});

it("one copy saves another's tree", () => {
  const build = ({ TreeBuilder }) =>
    new TreeBuilder('T').repeat(count).subtree(new TreeBuilder('Inner').wait(1).build()).build();
  expect(saveTree(build(first))).toBe(saveTree(build(second)));
  expect(saveTree(build(second), { registry: new TaskRegistry() })).toBe(saveTree(build(second)));
});
