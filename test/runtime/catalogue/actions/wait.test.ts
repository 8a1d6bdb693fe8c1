import { describe, expect, it } from 'vitest';
import { TreeBuilder, variable } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { times } from '../../../support/scripted';

const looping = () => new TreeBuilder('T', { restartWhenComplete: true });

describe('wait', () => {
  it('draws from its whole range at each start', () => {
    const { tick } = testTree(
      looping()
        .wait([1, variable('most', 2)])
        .build(),
    );
    const lengths = times(200, () => {
      let ticks = 0;
      while (tick(0.25) === 'running') ticks++;
      return ticks;
    });
    expect([...new Set(lengths)].sort()).toEqual([5, 6, 7, 8]);
  });

  it('reads a variable at its start, and again after an abort', () => {
    const { tick, tree, blackboard } = testTree(looping().wait(variable('pause', 5)).build());
    tick();
    blackboard.set('pause', 1);
    expect(tick(1)).toBe('running');
    tree.restart();
    expect([tick(), tick(1)]).toEqual(['running', 'success']);
  });

  it('refuses a range that goes down', () => {
    expect(() => looping().wait([2, 1]).build()).toThrow('not from 2 to 1');
    expect(
      testTree(
        looping()
          .wait([variable('least', 2), 1])
          .build(),
      ).tick,
    ).toThrow('not from 2 to 1');
  });
});
