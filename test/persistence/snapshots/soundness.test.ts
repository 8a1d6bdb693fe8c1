import { describe, expect, it } from 'vitest';
import { BehaviorManager, Decorator, param, SnapshotError, TreeBuilder, variable } from 'ticktree';
import { runningTree } from '../../support/running-tree';
import { actionWith } from '../../support/scripted';

function restored(tree, options) {
  const manager = new BehaviorManager();
  const copy = manager.restore(JSON.parse(JSON.stringify(tree.snapshot())), tree.definition, undefined, options);
  return { copy, tick: (seconds = 0) => (manager.update(seconds), copy.status) };
}

describe('a snapshot', () => {
  it('keeps an interrupt that has not been carried out', () => {
    class Gate extends Decorator {
      static meta = { type: 'gate' };
    }
    const { tick, tree } = runningTree((b) => b.decorator(Gate).idle());
    tick();
    tree.findTasks(Gate)[0].interrupt('failure');
    expect(restored(tree).tick()).toBe('failure');
  });

  it('keeps the value of a param that was left unbound', () => {
    class Counts extends actionWith({}) {
      static meta = { type: 'counts' };
      count = param.inOut(0);
    }
    const { tree } = runningTree((b) => b.action(Counts));
    tree.findTasks(Counts)[0].count.value = 7;
    expect(restored(tree).copy.findTasks(Counts)[0].count.value).toBe(7);
  });

  it('cannot be taken of a destroyed tree', () => {
    const { tree } = runningTree((b) => b.idle());
    tree.destroy();
    expect(() => tree.snapshot()).toThrow('since it was destroyed');
  });
});

describe('a snapshot of a dynamic subtree', () => {
  const job = new TreeBuilder('Job').wait(2).build();
  function halfDone() {
    const { tick, tree } = runningTree((b) => b.subtree(variable('job', null)), { variables: { job } });
    tick();
    tick(1);
    return tree;
  }

  it('goes on inside the definition of that name', () => {
    const { tick } = restored(halfDone(), { definitions: [job] });
    expect([tick(0.5), tick(0.5)]).toEqual(['running', 'success']);
  });

  it('is refused if that definition has changed', () => {
    const changed = new TreeBuilder('Job').inverter().wait(2).build();
    expect(() => restored(halfDone(), { definitions: [changed] })).toThrow('The snapshot is of a different tree');
    const tree = halfDone();
    const { manager } = tree;
    const definitions = [tree.definition, changed];
    expect(() => manager.restoreAll(manager.snapshot(), { definitions })).toThrow(SnapshotError);
    expect([manager.trees, tree.state]).toEqual([[tree], 'running']);
  });
});
