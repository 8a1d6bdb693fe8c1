import { getEventListeners } from 'node:events';
import { expect, it, vi } from 'vitest';
import { Action, BehaviorManager, TreeBuilder } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';

const waiting = new TreeBuilder('T').wait(1).build();

function start(definition = waiting, options = {}, agent = undefined) {
  const manager = new BehaviorManager(options);
  const controller = new AbortController();
  const before = checkpoint(manager);
  const promise = manager.run(definition, agent, { signal: controller.signal });
  const leftBehind = () => manager.treeCount + getEventListeners(controller.signal, 'abort').length;
  return { manager, controller, before, promise, leftBehind, tree: manager.trees[0] };
}

it.each(['success', 'failure'])(
  'gives %s, and leaves nothing behind, even if the tree would restart',
  async (result) => {
    const builder = new TreeBuilder('T', { restartWhenComplete: true, startWhenEnabled: false });
    const { manager, promise, leftBehind } = start(builder.action('A', () => result).build());
    manager.update(1);
    expect(leftBehind()).toBe(0);
    await expect(promise).resolves.toBe(result);
  },
);

it.each([
  ['stop', ({ tree }) => tree.stop()],
  ['reset', ({ tree }) => tree.reset()],
  ['destroy', ({ tree }) => tree.destroy()],
  ['destroyAll', ({ manager }) => manager.destroyAll()],
  ['restoreAll', ({ manager }) => manager.restoreAll(new BehaviorManager().snapshot(), { definitions: [] })],
  ['a rewind', ({ manager, before }) => rewind(manager, before)],
])("gives 'inactive' after %s", async (_, end) => {
  const run = start();
  run.manager.update(0.5);
  end(run);
  expect(run.leftBehind()).toBe(0);
  await expect(run.promise).resolves.toBe('inactive');
});

it('goes on through a pause, a restart, a swap and a rewind', async () => {
  const { manager, promise, tree } = start();
  const mark = checkpoint(manager);
  tree.pause();
  tree.restart();
  rewind(manager, mark);
  tree.swap(new TreeBuilder('T').returnFailure().wait(0).build());
  manager.update(1);
  await expect(promise).resolves.toBe('failure');
});

it.each(['onAwake', 'onUpdate', 'onBehaviorComplete', 'onDestroy'])('rejects if %s throws', async (hook) => {
  class Faulty extends Action {
    onUpdate() {
      return true;
    }
  }
  Faulty.prototype[hook] = () => {
    throw new Error('Broken');
  };
  for (const onError of [undefined, vi.fn()]) {
    const { manager, promise, leftBehind } = start(new TreeBuilder('T').action(Faulty).build(), { onError });
    manager.update(1);
    expect(leftBehind()).toBe(0);
    await expect(promise).rejects.toMatchObject({ name: 'TaskError', message: 'T > Faulty: Broken' });
    if (onError) expect(onError).toHaveBeenCalledOnce();
  }
});

it.each(['outside', 'inside'])('rejects with the reason of a signal that fires %s a tick', async (where) => {
  const cleanUp = vi.fn();
  const fire = () => run.controller.abort('Skipped');
  const builder = new TreeBuilder('T')
    .ensure('E', cleanUp)
    .action('A', () => (where === 'inside' && fire(), 'running'));
  const run = start(builder.build());
  run.manager.update(1);
  fire();
  expect([run.leftBehind(), cleanUp.mock.calls.length]).toEqual([0, 1]);
  await expect(run.promise).rejects.toBe('Skipped');
});

it('spawns nothing for a signal that has fired, or for wrong options', async () => {
  const manager = new BehaviorManager();
  await expect(manager.run(waiting, 1, { signal: AbortSignal.abort('Late') })).rejects.toBe('Late');
  await expect(manager.run(waiting, 1, { signal: new AbortController() })).rejects.toThrow(TypeError);
  await expect(manager.run(waiting, 1, { sede: 1 })).rejects.toThrow('sede');
  expect(manager.treeCount).toBe(0);
});

it('destroys a tree that a rewind brought back when it ends again, and throws what its promise cannot take', async () => {
  const agent = { isBroken: false };
  const definition = new TreeBuilder('T').do('A', ({ isBroken }) => isBroken && JSON.parse('{')).build();
  const { manager, promise } = start(definition, {}, agent);
  const mark = checkpoint(manager);
  for (let lap = 0; lap < 2; lap++) {
    manager.update(1);
    expect(manager.treeCount).toBe(0);
    rewind(manager, mark);
    expect(manager.trees[0].state).toBe('running');
  }
  agent.isBroken = true;
  expect(() => manager.update(1)).toThrow('T > A');
  await expect(promise).resolves.toBe('success');
});
