import { describe, expect, it } from 'vitest';
import { TreeBuilder, variable } from 'ticktree';
import { testTree } from 'ticktree/testing';

describe('compare', () => {
  const holds = (left, operator, right) =>
    testTree(new TreeBuilder('T').compare(variable('left', left, { type: 'any' }), operator, right).build()).tick() ===
    'success';

  it.each([
    ['==', [false, true, false]],
    ['!=', [true, false, true]],
    ['<', [true, false, false]],
    ['<=', [true, true, false]],
    ['>', [false, false, true]],
    ['>=', [false, true, true]],
  ])('%s', (operator, expected) => {
    expect([1, 2, 3].map((left) => holds(left, operator, 2))).toEqual(expected);
  });

  it('converts nothing', () => {
    expect([holds('1', '==', 1), holds(null, '<', 5), holds(null, '==', null)]).toEqual([false, false, true]);
  });
});
