import { describe, expect, it, vi } from 'vitest';
import { testTask } from 'ticktree/testing';
import fc from 'fast-check';
import { variable } from 'ticktree';
import { MoveTo } from 'ticktree/spatial';
import { apart, at, gizmosOf, walker } from './support';

const move = (agent, params) => testTask(MoveTo, { agent, params });
const detour = (_, to) => [at(0, 3), at(to.x, 3), to];

describe('moveTo', () => {
  it('covers 1 in ten steps of 0.1, facing the way, and stays 2D', () => {
    const agent = walker();
    const { tick } = move(agent, { target: at(0, 1) });
    expect(Array.from({ length: 10 }, () => tick(0.1))).toEqual([...Array(9).fill('running'), 'success']);
    expect(agent).toMatchObject({ forward: at(0, 1), ends: ['success'] });
    expect(agent.position).toStrictEqual(at(0, 1));
  });

  it('never overshoots or outruns its speed, and ends at the radius, with or without a path', () => {
    const number = fc.integer({ min: -50, max: 50 });
    const steps = fc.array(fc.constantFrom(0, 1e-9, 0.016, 1, 7));
    fc.assert(
      fc.property(number, number, number, fc.nat(9), steps, fc.boolean(), (x, y, z, radius, steps, hasPath) => {
        const target = at(x, y, z);
        const agent = walker(at(0, 0, 0), hasPath ? (from, to) => [from, to] : undefined);
        const end = Math.min(radius, apart(agent.position, target));
        const { tick } = move(agent, { target, speed: 3, acceptanceRadius: radius });
        for (const seconds of steps) {
          const before = { ...agent.position };
          tick(seconds);
          expect(apart(before, agent.position)).toBeLessThan(3 * seconds + 1e-5);
          expect(apart(target, agent.position)).toBeGreaterThan(end - 1e-5);
        }
        expect(tick(1e12)).toBe('success');
        expect(apart(target, agent.position)).toBeCloseTo(end, 5);
      }),
      { seed: 1 },
    );
  });

  it('stands still in a step of 0, even at infinite speed', () => {
    const agent = walker();
    const { tick } = move(agent, { target: at(5, 0), speed: Infinity });
    expect([tick(0), agent.position.x, tick(0.01), agent.position.x]).toEqual(['running', 0, 'success', 5]);
  });

  it('stops when aborted halfway, and tells the agent', () => {
    const agent = walker();
    const { tick, abort, manager, expectTrace } = move(agent, { target: at(4, 0) });
    tick(2);
    abort();
    manager.update(2);
    expectTrace('start', 'update', 'abort', 'end(inactive)');
    expect(agent).toMatchObject({ position: at(2, 0), ends: ['inactive'] });
  });

  it('fails when its target goes', () => {
    const target = variable('target', at(4, 0));
    const { tick, blackboard } = move(walker(), { target });
    expect(tick(1)).toBe('running');
    blackboard.set(target, null);
    expect(tick(1)).toBe('failure');
  });

  it('follows and draws one path, and does not arrive through a wall', () => {
    const findPath = vi.fn(detour);
    const agent = walker(at(0, 0), findPath);
    const { tick, tree } = move(agent, { target: at(1, 0), acceptanceRadius: 1 });
    expect([tick(3.5), { ...agent.position }]).toEqual(['running', at(0.5, 3)]);
    expect(gizmosOf(tree)).toEqual([
      ['line', at(0.5, 3), at(1, 3)],
      ['line', at(1, 3), at(1, 0)],
      ['circle', at(1, 0), 1],
    ]);
    expect([tick(99), agent.position]).toEqual(['success', at(1, 1)]);
    expect(findPath).toHaveBeenCalledTimes(1);
  });

  it('asks again when the target leaves the path, when pushed, and for the last step', () => {
    const findPath = vi.fn((_, to) => [to]);
    const agent = walker(at(0, 0), findPath);
    const prey = { position: at(10, 0) };
    const { tick } = move(agent, { target: prey });
    const callsAfter = (seconds) => (tick(seconds), findPath.mock.calls.length);
    expect(callsAfter(1)).toBe(1);
    prey.position.y = 0.2;
    expect(callsAfter(1)).toBe(1);
    prey.position.y = 2;
    expect(callsAfter(1)).toBe(2);
    agent.position.y = -5;
    expect(callsAfter(1)).toBe(3);
    prey.position.y = 2.2;
    expect([tick(99), agent.position]).toEqual(['success', at(10, 2.2)]);
  });

  it.each([[null], [[]], [[at(2, 0)]]])('fails without moving on the path %j', (path) => {
    const agent = walker(at(0, 0), () => path);
    expect([move(agent, { target: at(4, 0) }).tick(1), agent.position]).toEqual(['failure', at(0, 0)]);
  });

  it.each([
    [{ target: at(NaN, 0) }, undefined, /The target must be .* not \(NaN, 0\)/],
    [{ target: at(1, 0), speed: variable('speed', -1) }, undefined, /"speed" must be a number, 0 or more/],
    [{ target: at(1, 0), speed: variable('speed', NaN) }, undefined, /"speed" must be a number/],
    [{ target: at(1, 0) }, () => [[1, 0]], /Each corner from findPath/],
    [{ target: at(1, 0) }, async () => [], /array of points at once/],
  ])('reports bad input and leaves the position alone: %#', (params, findPath, message) => {
    const agent = walker(at(0, 0), findPath);
    expect(() => move(agent, params).tick(1)).toThrow(message);
    expect(agent.position).toEqual(at(0, 0));
  });
});
