import { describe, expect, it } from 'vitest';
import { TaskError, TreeBuilder } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { errorOf, running, times } from '../../../support/scripted';

const settled = () => new Promise((resolve) => setTimeout(resolve));

describe('async', () => {
  function setUp() {
    const calls = [];
    const run = (_, __, signal) => new Promise((resolve, reject) => calls.push({ resolve, reject, signal }));
    return { calls, ...testTree(new TreeBuilder('T').async('Load', run).build()) };
  }

  it.each([
    [undefined, 'success'],
    [{ ok: true }, 'success'],
    [false, 'failure'],
    ['failure', 'failure'],
  ])('is called once, and on %j ends with %s in the next tick', async (value, status) => {
    const { calls, tick } = setUp();
    expect(times(3, () => tick())).toEqual(times(3, running));
    calls[0].resolve(value);
    await settled();
    expect([tick(), calls.length, calls[0].signal.aborted]).toEqual([status, 1, false]);
  });

  it('makes a TaskError of a rejection', async () => {
    const { calls, tick } = setUp();
    tick();
    calls[0].reject(new Error('offline'));
    await settled();
    const error = errorOf(tick);
    expect(error).toBeInstanceOf(TaskError);
    expect(error.message).toBe('T > Load: offline');
  });

  it.each(['resolve', 'reject'])('fires its signal on an abort, and ignores a late %s', async (settle) => {
    const { calls, tick, tree } = setUp();
    tick();
    tree.restart();
    tick();
    calls[0][settle](true);
    await settled();
    expect([tick(), calls.map(({ signal }) => signal.aborted)]).toEqual(['running', [true, false]]);
  });
});
