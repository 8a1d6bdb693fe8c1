import { describe, expect, it } from 'vitest';
import { testTask } from 'ticktree/testing';
import { Patrol } from 'ticktree/spatial';
import { at, gizmosOf, walker } from './support';

const waypoints = [at(0, 0), at(1, 0), at(2, 0)];

function patrol(params, agent = walker()) {
  const harness = testTask(Patrol, { agent, params: { waypoints, ...params } });
  return { ...harness, xs: (...steps) => steps.map((seconds) => (harness.tick(seconds), agent.position.x)) };
}

describe('patrol', () => {
  it('loops, and carries a step round a waypoint', () => {
    expect(patrol({}).xs(1.5, 1, 1, 1)).toEqual([1.5, 1.5, 0.5, 0.5]);
  });

  it('turns back in pingPong mode', () => {
    const { xs } = patrol({ mode: 'pingPong', pause: 1 });
    expect(xs(9, 9, 9, 9, 9, 9)).toEqual([0, 1, 2, 1, 0, 1]);
  });

  it('succeeds after one pass, and then starts again', () => {
    const { tick, xs } = patrol({ mode: 'once' });
    expect([tick(1), tick(1), ...xs(2)]).toEqual(['running', 'success', 0]);
  });

  it('rests at each waypoint', () => {
    expect(patrol({ pause: 2 }).xs(0, 1, 1, 1, 1)).toEqual([0, 0, 1, 1, 2]);
  });

  it('resumes after an abort, and forgets its place in a reset', () => {
    const { xs, abort, tree } = patrol({});
    xs(1.25);
    abort();
    expect(xs(0.5)).toEqual([1.75]);
    tree.reset();
    expect(xs(0.5)).toEqual([1.25]);
  });

  it('survives a huge step and a route of no length, and fails on no route', () => {
    expect(patrol({}).tick(1e15)).toBe('running');
    expect(patrol({ waypoints: [at(0, 0)], mode: 'pingPong' }).tick(1)).toBe('running');
    expect(patrol({ waypoints: [] }).tick(1)).toBe('failure');
  });

  it('fails at a waypoint with no path, and goes on to the next in its next run', () => {
    const { tick, xs } = patrol(
      {},
      walker(at(0, 0), (_, to) => (to.x === 1 ? null : [to])),
    );
    expect([tick(1), ...xs(2)]).toEqual(['failure', 2]);
  });

  it('draws its route', () => {
    const { tick, tree } = patrol({ mode: 'once' });
    tick(0.5);
    expect(gizmosOf(tree).map(([, from, to]) => [from.x, to.x])).toEqual([
      [0, 1],
      [1, 2],
      [0.5, 1],
    ]);
  });
});
