import { variable } from 'ticktree';
import { testTask } from 'ticktree/testing';
import { describe, expect, it } from 'vitest';
import { MoveTo } from './move-to';

describe('MoveTo', () => {
  it('moves at its speed, and stops on the target', () => {
    const agent = { position: { x: 0, y: 0 } };
    const { tick, trace } = testTask(MoveTo, { agent, params: { target: { x: 6, y: 8 }, speed: 5 } });

    expect(tick(1)).toBe('running');
    expect(agent.position).toEqual({ x: 3, y: 4 });
    expect(tick(5)).toBe('success');
    expect(agent.position).toEqual({ x: 6, y: 8 });
    expect(trace).toEqual(['start', 'update', 'update', 'end(success)']);
  });

  it('succeeds at once when it is already there', () => {
    const agent = { position: { x: 2, y: 2 } };
    const { tick } = testTask(MoveTo, { agent, params: { target: { x: 2, y: 2 } } });

    expect(tick(0)).toBe('success');
  });

  it('follows a target that is a variable', () => {
    const goal = variable('goal', { x: 10, y: 0 });
    const agent = { position: { x: 0, y: 0 } };
    const { tick, blackboard } = testTask(MoveTo, { agent, params: { target: goal } });

    tick(1);
    blackboard.set(goal, { x: 1, y: 10 });
    tick(1);
    expect(agent.position).toEqual({ x: 1, y: 1 });
  });
});
