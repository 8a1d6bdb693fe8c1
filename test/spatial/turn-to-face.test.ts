import { describe, expect, it } from 'vitest';
import { testTask } from 'ticktree/testing';
import { TurnToFace } from 'ticktree/spatial';
import { apart, at, walker } from './support';

const turn = (agent, target, params) => testTask(TurnToFace, { agent, params: { target, speed: 30, ...params } });

describe('turnToFace', () => {
  it('turns the short way at its speed, and stays put when aborted', () => {
    const agent = walker();
    const { tick, abort } = turn(agent, at(0, -4));
    expect([tick(0), tick(1)]).toEqual(['running', 'running']);
    abort();
    expect(apart(agent.forward, at(Math.sqrt(3) / 2, -0.5))).toBeCloseTo(0, 12);
    expect([tick(1), tick(1), agent.forward]).toEqual(['running', 'success', at(0, -1)]);
  });

  it.each([
    [at(0, 0), at(-1, 0)],
    [at(0, 0, 0), at(-1, 7, 0)],
  ])('turns right round from %j', (position, target) => {
    const agent = walker(position);
    const { tick } = turn(agent, target);
    expect([tick(3), tick(2), tick(1)]).toEqual(['running', 'running', 'success']);
    expect(apart(agent.forward, at(-1, 0))).toBeCloseTo(0);
  });

  it('handles a tolerance, a huge step, vectors of no length and no target', () => {
    expect(turn(walker(), at(0, 1), { tolerance: 60 }).tick(1)).toBe('success');
    expect(turn(walker(), at(-1, 0)).tick(1e9)).toBe('success');
    expect(turn(walker(), at(0, 0)).tick(0)).toBe('success');
    const agent = { ...walker(), forward: at(0, 0) };
    expect([turn(agent, at(0, 2)).tick(0), agent.forward]).toEqual(['success', at(0, 1)]);
    expect(turn(walker(), null).tick(1)).toBe('failure');
  });
});
