import { describe, expect, it } from 'vitest';
import { event, TreeBuilder, variable } from 'ticktree';
import { testTree } from 'ticktree/testing';

describe('hasReceivedEvent', () => {
  const hit = event('hit');

  it('stores the latest arguments, and is then spent', () => {
    const [damage, from] = [variable('damage', 0), variable('from', '')];
    const definition = new TreeBuilder('T', { restartWhenComplete: true })
      .hasReceivedEvent(hit, { store: [damage, null, from] })
      .build();
    const { tree, tick, blackboard } = testTree(definition);
    tree.send(hit, 1, 'skipped', 'orc');
    tree.send(hit, 2, 'skipped', 'elf');
    expect(blackboard.get(damage)).toBe(0);
    expect([tick(), tick(), blackboard.get(damage), blackboard.get(from)]).toEqual(['success', 'failure', 2, 'elf']);
  });

  it('takes one variable for the first argument', () => {
    const { tree, tick, blackboard } = testTree(
      new TreeBuilder('T').hasReceivedEvent('hit', { store: variable('v', 0) }).build(),
    );
    tree.send(hit, 7);
    tick();
    expect(blackboard.get('v')).toBe(7);
  });

  it.each([
    [1, 'success'],
    [1.25, 'failure'],
  ])('with a maxAge of 1, after %f s gives %s', (age, status) => {
    const { tree, tick } = testTree(new TreeBuilder('T').hasReceivedEvent(hit, { maxAge: 1 }).build());
    tree.send(hit);
    expect(tick(age)).toBe(status);
  });
});
