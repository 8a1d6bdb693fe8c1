import { testTree } from 'ticktree/testing';
import { describe, expect, it } from 'vitest';
import { distance } from './geometry';
import { Guard, type Player } from './guard';
import { guardTree } from './tree';

const FRAME = 0.1;
const home = { x: 100, y: -50 };

function setUp() {
  const player: Player = { position: { x: 1000, y: 0 }, hitsTaken: 0 };
  const guard = new Guard(home, player);
  const { tick } = testTree(guardTree, { agent: guard, seed: 1 });
  return {
    guard,
    player,
    run: (seconds: number) => {
      for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) tick(FRAME);
    },
    placePlayer: (away: number) => Object.assign(player.position, { x: guard.position.x + away, y: guard.position.y }),
  };
}

describe('the guard', () => {
  it('patrols far and wide, but within 20 of home', () => {
    const { guard, run } = setUp();
    let farthest = 0;
    for (let frame = 0; frame < 3000; frame++) {
      run(FRAME);
      farthest = Math.max(farthest, distance(guard.position, home));
    }
    expect(farthest).toBeGreaterThan(15);
    expect(farthest).toBeLessThanOrEqual(20);
  });

  it.each([
    [10.1, 'patrolling'],
    [9.9, 'chasing'],
    [3.1, 'chasing'],
    [2.9, 'attacking'],
  ])('with the player %d away, is %s by the next frame', (away, activity) => {
    const { guard, run, placePlayer } = setUp();
    run(1);
    placePlayer(away);
    run(FRAME);
    expect(guard.activity).toBe(activity);
  });

  it('strikes about once a second', () => {
    const { player, run, placePlayer } = setUp();
    placePlayer(2);
    run(3);
    expect(player.hitsTaken).toBe(3);
  });

  it('walks all the way home when the player gets farther than 10, and then patrols again', () => {
    const { guard, run, placePlayer } = setUp();
    placePlayer(9);
    run(0.5);
    placePlayer(10.1);
    run(FRAME);
    expect(guard.activity).toBe('returning home');

    for (let frame = 0; frame < 100 && distance(guard.position, home) > 1e-9; frame++) {
      expect(guard.activity).toBe('returning home');
      run(FRAME);
    }
    run(2 * FRAME);
    expect(guard.activity).toBe('patrolling');
  });
});
