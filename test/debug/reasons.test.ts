import { describe, expect, it, vi } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { explain, record } from 'ticktree/debug';
import { force, unforce } from '../../src/debug/forcing';
import { play } from './miner';

describe('reasons', () => {
  it('come with the answer and the abort, and go with the next answer', () => {
    const { step, why } = play();
    step({ isTaken: true });
    expect(why('Free').because).toBe('the ore is taken');
    expect(why('Dig').text).toContain('by "Free", which turned false (the ore is taken).');
    step({ isTaken: false });
    expect(why('Free').because).toBeUndefined();
  });

  it('are not worked out while nothing records, nor kept for a later update', () => {
    const reason = vi.fn(() => 'no path yet');
    const walker = new TreeBuilder('Walker')
      .action('Walk', (_, context) => (context.time < 3 ? (context.because(reason), 'running') : 'success'))
      .build();
    const manager = new BehaviorManager();
    const tree = manager.spawn(walker);
    manager.update(1);
    expect(reason).not.toHaveBeenCalled();
    const recorder = record(manager);
    manager.update(1);
    expect(explain(recorder, tree, 'Walk').text).toContain('(no path yet)');
    manager.update(1);
    expect(explain(recorder, tree, 'Walk').because).toBeUndefined();
  });

  it('say that an answer was forced', () => {
    const { tree, step, why } = play();
    force(tree, 'job/free', 'failure');
    step();
    expect(why('Dig').text).toContain('which turned false (forced from the debugger)');
    expect(why('Free').forced).toBe('failure');
    unforce(tree, 'job/free');
    step();
    expect([why('Dig').reason, why('Free').forced]).toEqual(['running', undefined]);
  });
});
