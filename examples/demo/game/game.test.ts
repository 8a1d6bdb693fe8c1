import { SpatialBuilder, type Point } from 'ticktree/spatial';
import { describe, expect, it } from 'vitest';
import guardTree from '../guard.tree.json';
import { addCrowd, removeCrowd } from './crowd';
import { Game } from './game';
import { distance, GOAL, isFree, START } from './level';
import { levelNavigator } from './navigator';
import { FULL_HEALTH, type Input } from './player';
import { loadGame, saveGame } from './save-game';
import { alarm, intruder, lead } from './variables';

const STILL = { x: 0, y: 0, sneak: false };

function setUp(definition = guardTree) {
  const game = new Game(definition);
  const [ada, bram, cleo, dov] = game.guards;
  // Awaiting each frame lets the whistle's promise settle, as it does between a browser's frames.
  const step = async (input: Input) => game.update(1 / 60, input);
  const play = async (seconds: number, input = STILL) => {
    for (let frame = 0; frame < seconds * 60; frame++) await step(input);
  };
  const playUntil = async (isDone: () => boolean, seconds = 30) => {
    for (let frame = 0; frame < seconds * 60 && !isDone(); frame++) await step(STILL);
    expect(isDone()).toBe(true);
  };
  const putPlayer = (point: Point) => Object.assign(game.player.position, point);
  /** Ada starts out looking north along x = 16.5. */
  const startChase = async () => {
    putPlayer({ x: 16.5, y: 9 });
    await playUntil(() => ada.statusOf('chase') === 'running', 1);
  };
  const bodies = () => JSON.stringify([game.player, game.guards.map((tree) => tree.agent)]);
  return { game, ada, bram, cleo, dov, play, playUntil, putPlayer, startChase, bodies };
}

function seeded(seed: number) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

describe('the guards', () => {
  it('patrol, and never notice a player who stays at the start', async () => {
    const { game, ada, play } = setUp();
    await play(3);
    expect(ada.agent.position.y).toBeCloseTo(14.7 - 2 * 1.5, 1);
    for (let second = 0; second < 120; second++) {
      await play(1);
      for (const tree of game.guards) expect(tree.statusOf('patrol')).toBe('running');
    }
  });

  it('do not see through walls', async () => {
    const { ada, play, putPlayer } = setUp();
    putPlayer({ x: 19.4, y: 10.5 });
    await play(0.5);
    expect(ada.statusOf('patrol')).toBe('running');
  });

  it('hear running but not sneaking, look into it alone, and go back', async () => {
    const { ada, bram, play, playUntil, putPlayer } = setUp();
    putPlayer({ x: 16.5, y: 17.6 });
    await play(0.4, { x: 1, y: 0, sneak: true });
    expect(ada.statusOf('patrol')).toBe('running');
    putPlayer({ x: 16.5, y: 17.6 });
    await play(0.4, { x: -1, y: 0, sneak: false });
    expect(ada.statusOf('walk')).toBe('running');
    expect(bram.statusOf('patrol')).toBe('running');

    const heard = ada.blackboard.get(lead)!;
    putPlayer(START);
    await playUntil(() => ada.statusOf('look') === 'running');
    expect(distance(ada.agent.position, heard)).toBeCloseTo(0.3);
    await playUntil(() => ada.statusOf('patrol') === 'running', 3);
  });

  it('raise the alarm for their own squad only', async () => {
    const { bram, cleo, dov, play, startChase } = setUp();
    await startChase();
    await play(0.1);
    expect([bram, cleo].map((tree) => tree.statusOf('run'))).toEqual(['running', 'running']);
    expect(dov.blackboard.get(alarm)).toBeNull();
  });

  it('raise no alarm if the player is gone before the whistle ends', async () => {
    const { ada, play, putPlayer } = setUp();
    putPlayer({ x: 16.5, y: 9 });
    await play(0.3);
    expect(ada.statusOf('raise-alarm')).toBe('running');
    putPlayer(START);
    await play(1);
    expect(ada.blackboard.get(alarm)).toBeNull();
    expect(ada.statusOf('walk')).toBe('running');
  });

  it('search where they lost the player, and then all return', async () => {
    const { game, ada, playUntil, putPlayer, startChase } = setUp();
    await startChase();
    putPlayer(START);
    await playUntil(() => ada.statusOf('comb') === 'running');
    expect(distance(ada.agent.position, { x: 16.5, y: 9 })).toBeLessThan(0.6);
    await playUntil(() => game.guards.every((tree) => tree.statusOf('patrol') === 'running'));
  });

  it('strike a player who stands still until the game is lost, and then go back', async () => {
    const { game, playUntil, startChase } = setUp();
    await startChase();
    await playUntil(() => game.outcome === 'caught');
    await playUntil(() => game.guards.every((tree) => tree.statusOf('patrol') === 'running'));
    expect(game.player.health).toBe(0);
  });
});

describe('the game', () => {
  it('stops the player at a wall', async () => {
    const { game, play } = setUp();
    await play(3, { x: 0, y: -1, sneak: true });
    expect(game.player.position.y).toBeCloseTo(17.47, 1);
  });

  it.each([
    { delay: 7, sneak: true, outcome: 'won' },
    { delay: 0, sneak: false, outcome: 'caught' },
  ])('ends as $outcome for a walk to the gem after $delay s, with sneak $sneak', async ({ delay, sneak, outcome }) => {
    const { game, play } = setUp();
    const { position } = game.player;
    await play(delay);
    for (const corner of levelNavigator.findPath(START, GOAL)!) {
      while (game.outcome === 'playing' && distance(position, corner) > 0.08) {
        await play(1 / 60, { x: corner.x - position.x, y: corner.y - position.y, sneak });
      }
    }
    await play(3);
    expect(game.outcome).toBe(outcome);
  });

  it('freezes while the manager is paused', async () => {
    const { game, play, startChase, bodies } = setUp();
    await startChase();
    game.manager.paused = true;
    const before = bodies();
    await play(1, { x: 1, y: 0, sneak: false });
    expect(bodies()).toBe(before);
  });

  it('plays out the same after a load, in another game', async () => {
    const [first, second] = [setUp(), setUp()];
    addCrowd(first.game, 30, seeded(1));
    await first.startChase();
    await first.play(0.5);
    loadGame(second.game, saveGame(first.game));
    for (const { play } of [first, second]) await play(12, { x: -1, y: -1, sneak: false });
    expect(second.bodies()).toBe(first.bodies());
  });

  it('loads a save from before an edit of the tree, and refuses a damaged one', async () => {
    const first = setUp();
    await first.startChase();
    const save = saveGame(first.game);
    const { game, bodies } = setUp(guardTree.remove('lead') as typeof guardTree);
    loadGame(game, save);
    expect(game.guards[0].definition).toBe(game.definition);
    expect(game.guards[0].statusOf('chase')).toBe('running');

    const before = bodies();
    expect(() => loadGame(game, JSON.stringify({ ...JSON.parse(save), ai: {} }))).toThrow('format');
    expect(bodies()).toBe(before);
  });

  it('swaps the tree in the middle of a chase', async () => {
    const { game, ada, play, startChase } = setUp();
    await startChase();
    const stroll = new SpatialBuilder('Stroll').moveTo(intruder, { id: 'chase', speed: 1 }).build();
    game.manager.swap(guardTree, guardTree.replace('chase', stroll));
    const { y } = ada.agent.position;
    await play(1);
    expect(ada.statusOf('chase')).toBe('running');
    expect(y - ada.agent.position.y).toBeCloseTo(1);
  });

  it('keeps a crowd out of the walls and the player unharmed', async () => {
    const { game, play, putPlayer } = setUp();
    addCrowd(game, 200, seeded(2));
    putPlayer({ x: 9, y: 14 });
    for (let step = 0; step < 100; step++) {
      await play(0.1);
      expect(game.guards.filter((tree) => !isFree(tree.agent.position, 0.29))).toEqual([]);
    }
    expect(game.guards.some((tree) => tree.statusOf('attack') === 'running')).toBe(true);
    expect(game.player.health).toBe(FULL_HEALTH);
    removeCrowd(game);
    expect(game.guards).toHaveLength(4);
  });
});
