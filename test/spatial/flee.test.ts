import { describe, expect, it } from 'vitest';
import { testTask } from 'ticktree/testing';
import { Flee } from 'ticktree/spatial';
import { apart, at, walker } from './support';

const flee = (agent, threat, params) => testTask(Flee, { agent, params: { threat, distance: 5, ...params } });

describe('flee', () => {
  it('runs from where the threat is now, and stops once safe', () => {
    const agent = walker();
    const threat = at(-1, 0);
    const { tick } = flee(agent, threat, { acceptanceRadius: 1 });
    expect([tick(1), agent.position.x]).toEqual(['running', 1]);
    threat.x = 2;
    expect([tick(1e9), agent.position.x]).toEqual(['success', -3]);
  });

  it('gets off a threat that it stands on, and stays on the ground under a tall one', () => {
    const agent = walker(at(0, 0, 0));
    expect([flee(agent, at(0, 3, 0)).tick(99), agent.position]).toEqual(['success', at(4, 0, 0)]);
  });

  it('turns aside at a wall', () => {
    const agent = walker(at(0, 0), (_, to) => (to.x > 0 ? null : [to]));
    expect(flee(agent, at(-1, 0)).tick(99)).toBe('success');
    expect(apart(agent.position, at(-1, 5))).toBeCloseTo(0);
  });

  it('fails when cornered, or with no threat', () => {
    expect(
      flee(
        walker(at(0, 0), () => null),
        at(1, 0),
      ).tick(1),
    ).toBe('failure');
    expect(flee(walker(), null).tick(1)).toBe('failure');
  });

  it('tells the agent of an abort', () => {
    const agent = walker();
    const { tick, abort } = flee(agent, at(-1, 0));
    tick(1);
    abort();
    expect(agent).toMatchObject({ position: at(1, 0), ends: ['inactive'] });
  });
});
