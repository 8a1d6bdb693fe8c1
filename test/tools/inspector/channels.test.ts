import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { BehaviorManager } from 'ticktree';
import { exposeManager } from 'ticktree/debug';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';

afterEach(() => void vi.unstubAllGlobals());

/** A child process with a page that has paused the game. It disconnects when it is sent "leave", and stays alive. */
async function pausingChild(manager, channelOf) {
  const script = `
    const send = (request) => process.send(JSON.stringify({ ticktree: 2, page: 'p', ...request }));
    process.on('message', (message) => message === 'leave' && process.disconnect());
    send({ type: 'hello', id: 1 });
    send({ type: 'command', id: 2, name: 'pause', args: {} });
    setTimeout(() => {}, 60000);`;
  const child = spawn(process.execPath, ['-e', script], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  onTestFinished(() => void child.kill());
  const errors = [];
  child.on('error', (error) => errors.push(error));
  const stop = exposeManager(manager, channelOf(child));
  await expect.poll(() => manager.paused, { timeout: 30_000 }).toBe(true);
  return { child, errors, stop };
}

const asClusterWorker = (child) => ({ process: child, send: child.send.bind(child), on: child.on.bind(child) });

test.each([
  ['a child process', (child) => child],
  ["a cluster's worker", asClusterWorker],
])('%s that disconnects or exits ends its pause, and causes no error', async (_, channelOf) => {
  const manager = new BehaviorManager();
  const { child, errors, stop } = await pausingChild(manager, channelOf);
  child.send('leave');
  await once(child, 'disconnect');
  expect(manager.paused).toBe(false);
  child.kill();
  await once(child, 'exit');
  stop();
  await setImmediate();
  expect(errors).toEqual([]);
});

test('a channel whose send rejects causes no unhandled rejection', async () => {
  const onRejection = vi.fn();
  process.on('unhandledRejection', onRejection);
  onTestFinished(() => void process.off('unhandledRejection', onRejection));
  let sent = 0;
  exposeManager(new BehaviorManager(), { send: () => (sent++, Promise.reject(new Error('Closed'))), on() {} })();
  await setImmediate();
  expect([sent, onRejection.mock.calls]).toEqual([1, []]);
});

test('a worker that calls itself "window" is taken, and a window is not', () => {
  class Scope extends EventTarget {
    window = this;
    postMessage = vi.fn();
  }
  class WorkerGlobalScope extends Scope {}
  vi.stubGlobal('WorkerGlobalScope', WorkerGlobalScope);
  const self = new WorkerGlobalScope();
  exposeManager(new BehaviorManager(), self)();
  expect(self.postMessage).toHaveBeenCalledOnce();
  expect(() => exposeManager(new BehaviorManager(), new Scope())).toThrow('not a window');
});
