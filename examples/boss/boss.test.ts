import { describe, expect, it } from 'vitest';
import { playScene } from './scene';

describe('the boss', () => {
  it('attacks and tracks on separate 5-second cooldowns, and idles in between', () => {
    const timeline = playScene({});
    expect(timeline.timesOf('boss: Attack')).toEqual([0, 5, 10, 15]);
    expect(timeline.timesOf('boss: Track')).toEqual([1.5, 6.5, 11.5, 16.5]);
    expect(timeline.timesOf('boss: Idle')).toEqual([3.5, 8.5, 13.5, 18.5]);
  });

  it('drops what it is doing to answer a taunt, once', () => {
    const timeline = playScene({ tauntAt: 7 });
    expect(timeline.timesOf('boss: Track is interrupted')).toEqual([7]);
    expect(timeline.timesOf('boss: Firestorm')).toEqual([7]);
  });

  it('dies even in the middle of its skill, and does nothing after', () => {
    expect(playScene({ tauntAt: 7, killAt: 8 }).entries.slice(-2)).toEqual([
      { time: 8, text: 'boss: Firestorm is interrupted' },
      { time: 8, text: 'boss: Die' },
    ]);
  });
});
