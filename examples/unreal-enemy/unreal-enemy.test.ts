import { describe, expect, it } from 'vitest';
import { playScene } from './scene';

describe('the Unreal-style enemy', () => {
  const { timeline, track } = playScene();
  const first = (text: string) => timeline.timesOf(`enemy ${text}`)[0];

  it('drops its patrol within one service interval of a player arriving', () => {
    expect(first('breaks off "Look around"')).toBeGreaterThanOrEqual(3);
    expect(first('breaks off "Look around"')).toBeLessThanOrEqual(3.375);
  });

  it('starts the chase only when the animation has blended out', () => {
    const setsOff = first('goes for Ada');
    expect(setsOff).toBe(first('breaks off "Look around"') + 0.5);
    expect(setsOff).toBe(first('has blended out of "Look around"'));
    expect(track.filter(({ time }) => time > 2 && time < setsOff).every(({ x }) => x === 4)).toBe(true);
  });

  it('shoots while it strafes', () => {
    const shots = timeline.timesOf('enemy shoots at Ada');
    const places = track.filter(({ time }) => shots.includes(time));
    expect(shots.length).toBeGreaterThan(4);
    places.slice(1).forEach(({ z }, index) => expect(z).not.toBe(places[index].z));
  });

  it('starts again on a nearer target, and patrols when all have gone', () => {
    expect(first('goes for Bo')).toBeLessThanOrEqual(9.375);
    expect(first('shoots at Bo')).toBeGreaterThanOrEqual(9);
    expect(timeline.timesOf('enemy patrols').at(-1)).toBeGreaterThanOrEqual(11);
  });

  it('plays the same for the same seed', () => {
    expect(playScene().track).toEqual(track);
    expect(playScene({}, 2).track).not.toEqual(track);
  });
});
