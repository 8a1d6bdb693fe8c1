import { testTask } from 'ticktree/testing';
import { describe, expect, it } from 'vitest';
import type { Player } from './player';
import { PlayerIs } from './player-is';

describe('PlayerIs', () => {
  it('succeeds only while the player is in the given state', () => {
    const player: Player = { state: 'away' };
    const { tick } = testTask(PlayerIs, { agent: { player }, params: { state: 'calling' } });

    expect(tick()).toBe('failure');
    player.state = 'calling';
    expect(tick()).toBe('success');
    player.state = 'ready';
    expect(tick()).toBe('failure');
  });
});
