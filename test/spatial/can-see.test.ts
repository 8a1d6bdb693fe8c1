import { describe, expect, it, vi } from 'vitest';
import { testTask } from 'ticktree/testing';
import { CanSee } from 'ticktree/spatial';
import { at, gizmosOf, walker } from './support';

const sees = (target, params, agent = walker(at(0, 0, 0))) =>
  testTask(CanSee, { agent, params: { target, ...params } }).tick() === 'success';

describe('canSee', () => {
  it.each([
    [at(10, 0), {}, true],
    [at(10.1, 0), {}, false],
    [at(3, 3), {}, true],
    [at(3, 0, 3.01), {}, false],
    [at(-3, 0), { angle: 359 }, false],
    [at(-3, 0), { angle: 360 }, true],
    [at(0, 0), {}, true],
    [null, {}, false],
  ])('%j with %j: %s', (target, params, answer) => expect(sees(target, params)).toBe(answer));

  it('has no cone without a direction', () => {
    expect(sees(at(1, 0), {}, { ...walker(), forward: at(0, 0) })).toBe(false);
  });

  it("asks for the line of sight last: the param's, or else the agent's", () => {
    const agent = { ...walker(), hasLineOfSight: vi.fn(() => false) };
    expect([sees(at(-1, 0), {}, agent), sees(at(1, 0), {}, agent)]).toEqual([false, false]);
    expect(sees(at(1, 0), { lineOfSight: () => true }, agent)).toBe(true);
    expect(agent.hasLineOfSight.mock.calls).toEqual([[at(0, 0), at(1, 0)]]);
  });

  it('draws its cone in degrees', () => {
    const { tree } = testTask(CanSee, { agent: walker(), params: { target: null, angle: 120 } });
    expect(gizmosOf(tree)).toEqual([['cone', at(0, 0), at(1, 0), 10, 120]]);
  });
});
