import { testTask } from 'ticktree/testing';
import { describe, expect, it } from 'vitest';
import { FailUnlessReady } from './fail-unless-ready';
import type { Player } from './player';

describe('FailUnlessReady', () => {
  it.each(['success', 'failure'] as const)('passes on %s when the player is ready', (result) => {
    const { tick } = testTask(FailUnlessReady, { agent: { player: { state: 'ready' } }, children: [result] });

    expect(tick()).toBe(result);
  });

  it('runs the child and then fails when the player is not ready', () => {
    const { tick, trace } = testTask(FailUnlessReady, { agent: { player: { state: 'away' } }, children: ['success'] });

    expect(tick()).toBe('failure');
    expect(trace).toContain('child0.end(success)');
  });

  it('looks at the player when the child ends, not when it starts', () => {
    const player: Player = { state: 'calling' };
    const { tick } = testTask(FailUnlessReady, { agent: { player }, children: [['running', 'success']] });

    expect(tick()).toBe('running');
    player.state = 'ready';
    expect(tick()).toBe('success');
  });
});
