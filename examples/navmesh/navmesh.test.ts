import { describe, expect, it } from 'vitest';
import { playScene } from '../unreal-enemy/scene';
import { createLevel, FLOOR, isInWall, WALLS } from './level';

describe('the enemy on a navigation mesh', () => {
  it('walks round the wall that it would otherwise walk through, and then shoots', () => {
    expect(playScene().track.some(({ x, z }) => isInWall(WALLS, x, z))).toBe(true);
    const { track, timeline } = playScene(createLevel());
    expect(track.some(({ x, z }) => isInWall(WALLS, x, z))).toBe(false);
    const [firstShot] = timeline.timesOf('enemy shoots at Ada');
    expect(track.find(({ time }) => time === firstShot)?.x).toBeGreaterThan(8);
  });

  it('stays on its side of a wall with no way round', () => {
    const { track, timeline } = playScene(createLevel([{ ...FLOOR, left: 7, right: 8 }]));
    expect(timeline.timesOf('enemy goes for Ada')).not.toEqual([]);
    expect(timeline.timesOf('enemy shoots at Ada')).toEqual([]);
    expect(track.every(({ x }) => x < 7)).toBe(true);
  });

  it('cannot see through the wall', () => {
    const { isClear } = createLevel();
    const see = (z: number) => isClear?.({ x: 0, y: 0, z }, { x: 14, y: 0, z });
    expect([see(0), see(4)]).toEqual([false, true]);
  });
});
