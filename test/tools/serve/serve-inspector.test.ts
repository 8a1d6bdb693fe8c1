import { once } from 'node:events';
import { Server } from 'node:net';
import { BehaviorManager } from 'ticktree';
import { serveInspector } from 'ticktree/serve';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { sentry } from '../../browser/inspector-fixture/trees.js';

async function start(options = {}) {
  const manager = new BehaviorManager();
  manager.spawn(sentry(), {});
  const server = await serveInspector(manager, options);
  onTestFinished(server.close);
  return { manager, ...server, address: `${server.url.replace('http', 'ws')}socket` };
}

async function join(address: string) {
  const socket = new WebSocket(address);
  await once(socket, 'open');
  const ask = async (message: object) => {
    socket.send(JSON.stringify({ ticktree: 2, page: 'a', id: 1, ...message }));
    return JSON.parse(String((await once(socket, 'message'))[0]));
  };
  await ask({ type: 'hello' });
  return { socket, command: (name: string) => ask({ type: 'command', name, args: {} }) };
}

const refusal = async (address: string, headers = {}) =>
  (await once(new WebSocket(address, { headers }), 'error'))[0].message;

test('the page and the socket need the token, a local Host and their own Origin', async () => {
  const { url, address } = await start();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  expect([(await fetch(url)).status, (await fetch(new URL('/', url))).status]).toEqual([200, 403]);
  expect(await refusal(new URL('/wrong/socket', address).href)).toMatch('403');
  expect(await refusal(address, { origin: 'http://other.invalid' })).toMatch('403');
  expect(await refusal(address, { host: 'other.invalid' })).toMatch('403');
  expect(await refusal(`${address}s`)).toMatch('404');
});

test.each([
  ['not JSON', '{'],
  ['null', 'null'],
  ['an unknown command', '{"ticktree":2,"type":"command","page":"a","id":2,"name":"toString","args":{}}'],
  ['wrong arguments', '{"ticktree":2,"type":"command","page":"a","id":2,"name":"select","args":{"agent":"x"}}'],
  ['too long', ' '.repeat(300_000)],
])('a message that is %s closes its connection alone, and ends its pause', async (_, message) => {
  const { manager, address } = await start();
  const [bad, good] = [await join(address), await join(address)];
  await bad.command('pause');
  expect(manager.paused).toBe(true);
  bad.socket.on('error', () => {}).send(message);
  await new Promise((resolve) => bad.socket.on('close', resolve));
  expect((await good.command('poll')).type).toBe('update');
  expect(manager.paused).toBe(false);
});

test('takes eight pages, and closing ends their pauses and frees the port', async () => {
  const { manager, url, address, close } = await start();
  const pages = await Promise.all(Array.from({ length: 8 }, () => join(address)));
  expect(await refusal(address)).toMatch('503');
  await pages[0].command('pause');
  await close();
  expect(manager.paused).toBe(false);
  const { port, pathname } = new URL(url);
  expect((await start({ port: Number(port), token: pathname.slice(1, -1) })).url).toBe(url);
});

test('takes a free port in place of one that the system has reserved', async () => {
  const listen = vi.spyOn(Server.prototype, 'listen').mockImplementationOnce(function () {
    process.nextTick(() => this.emit('error', Object.assign(new Error('listen EACCES'), { code: 'EACCES' })));
    return this;
  });
  onTestFinished(() => listen.mockRestore());
  const { url } = await start({ port: 7000 });
  expect([listen.mock.calls.map(([port]) => port), (await fetch(url)).status]).toEqual([[7000, 0], 200]);
});

test('a socket that never says hello is closed after ten seconds, and one that did stays', async () => {
  const { address } = await start();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const silent = new WebSocket(address);
  await once(silent, 'open');
  const page = await join(address);
  vi.advanceTimersByTime(10_000);
  await once(silent, 'close');
  expect((await page.command('poll')).type).toBe('update');
});

test('a page that asks without reading is cut off, and its pause ends', async () => {
  const { manager, address } = await start();
  // Without pings, so that nothing else can end the session.
  const pings = vi.spyOn(globalThis, 'setInterval').mockReturnValue({});
  onTestFinished(() => pings.mockRestore());
  manager.trees[0].blackboard.set('story', 'x'.repeat(40_000));
  const { socket, command } = await join(address);
  socket.on('error', () => {}).pause();
  onTestFinished(() => socket.terminate());
  const send = (message: object) => socket.send(JSON.stringify({ ticktree: 2, page: 'b', id: 1, ...message }));
  void command('pause').catch(() => {});
  await expect.poll(() => manager.paused).toBe(true);
  // Each hello is answered with the whole of the agent's variables.
  for (let count = 0; count < 1000; count++) send({ type: 'hello', serial: 0 });
  await expect.poll(() => manager.paused, { timeout: 30_000 }).toBe(false);
});

test('refuses bad options', async () => {
  await expect(start({ port: 1.5 })).rejects.toThrow('"port" must be a whole number');
  await expect(start({ token: 'short' })).rejects.toThrow('"token" must be 16');
  await expect(start({ host: 'localhost' })).rejects.toThrow('"host"');
});
