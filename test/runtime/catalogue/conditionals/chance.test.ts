import { describe, expect, it } from 'vitest';
import { TreeBuilder } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { times } from '../../../support/scripted';

const looping = () => new TreeBuilder('T', { restartWhenComplete: true });

describe('chance', () => {
  it.each([
    [0, 0, 0],
    [0.25, 200, 300],
    [1, 1000, 1000],
  ])('of %f succeeds %i to %i times in 1000', (probability, least, most) => {
    const { tick } = testTree(looping().chance(probability).build());
    const successes = times(1000, () => tick()).filter((status) => status === 'success').length;
    expect(successes).toBeGreaterThanOrEqual(least);
    expect(successes).toBeLessThanOrEqual(most);
  });

  it('never aborts', () => {
    const builder = looping().sequence({ abort: 'both' }).returnSuccess().chance(0.5).idle().end();
    const { tick, trace } = testTree(builder.build());
    times(50, () => tick());
    expect(trace).not.toContain('idle.abort');
  });

  it('refuses a percentage', () => {
    expect(() => looping().chance(50).build()).toThrow('from 0 to 1, not 50');
  });
});
