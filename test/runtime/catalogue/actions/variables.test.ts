import { describe, expect, it } from 'vitest';
import { TreeBuilder, variable } from 'ticktree';
import { testTree } from 'ticktree/testing';

const looping = () => new TreeBuilder('T', { restartWhenComplete: true });

describe('variable tasks', () => {
  it('set, add and toggle', () => {
    const [count, copy, flag] = [variable('count', 1), variable('copy', 0), variable('flag', false)];
    const builder = looping().sequence().addToVariable(count).addToVariable(count, count).setVariable(copy, count);
    const { tick, blackboard } = testTree(builder.toggleVariable(flag).end().build());
    tick();
    expect([count, copy, flag].map((key) => blackboard.get(key))).toEqual([4, 4, true]);
  });

  it('give each run its own copy of a constant array', () => {
    const path = variable('path', null);
    const { tick, blackboard } = testTree(looping().setVariable(path, []).build());
    tick();
    blackboard.get(path).push(1);
    tick();
    expect(blackboard.get(path)).toEqual([]);
  });

  it('do not add to text', () => {
    expect(testTree(looping().addToVariable(variable('v', 'a')).build()).tick).toThrow('holds "a", not a number');
  });
});
