import { describe, expect, it } from 'vitest';
import { BehaviorManager, event, TreeBuilder } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { times } from '../../support/scripted';

describe('removing something while it is being gone through', () => {
  it('skips no other tree, and ticks no destroyed one', () => {
    const manager = new BehaviorManager();
    const ticked = [];
    const definition = new TreeBuilder('T')
      .action('A', (number, { tree }) => {
        ticked.push(number);
        if (number === 1) for (const other of [trees[0], tree, trees[2], trees[3]]) other.destroy();
        return 'running';
      })
      .build();
    const trees = times(6, (number) => manager.spawn(definition, number));
    manager.update(0);
    manager.update(0);
    expect(ticked).toEqual([0, 1, 4, 5, 4, 5]);
  });

  it('lets a loop over manager.trees destroy them all', () => {
    const manager = new BehaviorManager();
    times(5, () => manager.spawn(new TreeBuilder('T').idle().build()));
    for (const tree of manager.trees) tree.destroy();
    expect(manager.trees).toEqual([]);
  });

  it.each([
    ['an event', (tree, listener) => tree.on(event('e'), listener), (tree) => tree.send('e')],
    ['a variable', (tree, listener) => tree.blackboard.onChange('v', listener), (tree) => tree.blackboard.set('v', {})],
  ])('skips no other listener of %s, and calls no removed or new one', (_, listen, fire) => {
    const { tree } = testTree(new TreeBuilder('T').idle().build());
    const calls = [];
    const removers = times(4, (number) =>
      listen(tree, () => {
        calls.push(number);
        if (number !== 0) return;
        removers[0]();
        removers[1]();
        listen(tree, () => calls.push('new'));
      }),
    );
    fire(tree);
    fire(tree);
    expect(calls).toEqual([0, 2, 3, 2, 3, 'new']);
  });
});
