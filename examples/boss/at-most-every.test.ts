import { testTask } from 'ticktree/testing';
import { describe, expect, it } from 'vitest';
import { AtMostEvery } from './at-most-every';

describe('AtMostEvery', () => {
  it('succeeds, then fails for its seconds', () => {
    const { tick } = testTask(AtMostEvery, { params: { seconds: 5 } });

    expect(tick()).toBe('success');
    expect(tick(4.5)).toBe('failure');
    expect(tick(0.5)).toBe('success');
    expect(tick()).toBe('failure');
  });

  it('is ready again after a reset', () => {
    const { tick, tree } = testTask(AtMostEvery, { params: { seconds: 5 } });

    tick();
    tree.reset();
    expect(tick()).toBe('success');
  });
});
