import { describe, expect, it } from 'vitest';
import { testTask } from 'ticktree/testing';
import { PatrolWithin } from 'ticktree/spatial';
import { apart, at, walker } from './support';

function roam(seed, agent, params = {}) {
  const { tick, abort } = testTask(PatrolWithin, { agent, seed, params: { radius: 3, ...params } });
  return Array.from({ length: 200 }, (_, index) => {
    if (index % 7 === 6) abort();
    expect(tick(1)).toBe('running');
    return { ...agent.position };
  });
}

describe('patrolWithin', () => {
  it('stays near where it first ran, however often it is aborted, and keeps its height', () => {
    const places = roam(1, walker(at(10, 2, 10)));
    const furthest = Math.max(...places.map((place) => apart(place, at(10, 2, 10))));
    expect(furthest).toBeGreaterThan(2);
    expect(furthest).toBeLessThanOrEqual(3);
    expect(places.every(({ y }) => y === 2)).toBe(true);
  });

  it('walks the same way for the same seed', () => {
    expect(roam(1, walker())).toEqual(roam(1, walker()));
    expect(roam(1, walker())).not.toEqual(roam(2, walker()));
  });

  it('skips points with no path, and fails if none has one', () => {
    expect(
      roam(
        1,
        walker(at(0, 0), (_, to) => (to.x < 0 ? null : [to])),
      ).every(({ x }) => x >= 0),
    ).toBe(true);
    const agent = walker(at(0, 0), () => null);
    expect(testTask(PatrolWithin, { agent, params: { radius: 3 } }).tick(1)).toBe('failure');
  });
});
