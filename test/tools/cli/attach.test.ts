import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { encode } from '../../../src/debug/remote/protocol';
import { Sockets } from '../../../src/tools/serve/sockets';
import { socketAddressOf } from '../../../src/tools/server/game-address';
import { serve } from '../../../src/tools/server/serve';
import { connect } from '../../support/web-socket';
import { project } from './edit-support';
import { own, ticktree } from './support';

const TOKEN = 'a-token-of-16-letters';
const files = { 'a.json': own({ type: 'idle' }) };
const pageOf = (url: string) => connect(`${url.replace('http', 'ws')}game`);

/** As `serveInspector`, which would need its page to be built. */
async function game(name: string) {
  const manager = new BehaviorManager();
  manager.spawn(new TreeBuilder('Guard').idle().build(), { name });
  const sockets = new Sockets(manager, {});
  const site = await serve(new Map(), 0, { upgrade: (...request) => sockets.accept(...request) });
  const close = () => (sockets.close(), site.close());
  onTestFinished(close);
  return { manager, url: site.url, close };
}

async function greet(url: string, name: string) {
  const page = await pageOf(url);
  page.socket.send(encode({ type: 'hello', page: 'p', id: 0 }));
  await expect.poll(() => page.heard[0]).toContain(`"label":"${name}"`);
  return page;
}

test('relays to the game of --game, and then to one that the page attaches', async () => {
  const [ann, bob] = [await game('Ann'), await game('Bob')];
  const { url, call } = await project(files).edit('a.json', '--game', ann.url);
  expect((await call('session', {})).game).toBe('address');
  const first = await greet(url, 'Ann');
  first.socket.send(encode({ type: 'command', page: 'p', id: 1, name: 'pause', args: {} }));
  await expect.poll(() => ann.manager.paused).toBe(true);

  expect(await call('attach', { address: bob.url.replace('127.0.0.1', 'localhost') })).toBe('address');
  await first.closed;
  await expect.poll(() => ann.manager.paused).toBe(false);
  const second = await greet(url, 'Bob');
  bob.close();
  await second.closed;
  expect(await call('attach', { address: null })).toBe(null);
  await (
    await pageOf(url)
  ).closed;
});

test('follows no redirect, and keeps its game when an address is refused', async () => {
  const ann = await game('Ann');
  const location = socketAddressOf(ann.url);
  const redirecting = createServer((_, response) => response.writeHead(302, { location }).end());
  await once(redirecting.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void redirecting.close());
  const address = `http://127.0.0.1:${(redirecting.address() as AddressInfo).port}/${TOKEN}/`;
  const { url, call } = await project(files).edit('a.json', '--game', address);
  const page = await pageOf(url);
  page.socket.send(encode({ type: 'hello', page: 'p', id: 0 }));
  await page.closed;
  expect(page.heard).toEqual([]);

  await call('attach', { address: ann.url });
  await expect(call('attach', { address: 'nonsense' })).rejects.toThrow('whole address');
  await greet(url, 'Ann');
  expect(await ticktree('edit', 'a.json', '--game', 'nonsense')).toMatchObject({
    code: 2,
    err: expect.stringContaining('--game: Give the whole address'),
  });
});

test.each([
  [`http://192.0.2.1:7000/${TOKEN}/`, 'not to 192.0.2.1'],
  [`http://127.0.0.1.example/${TOKEN}/`, 'not to 127.0.0.1.example'],
  [`http://localhost@game.example/${TOKEN}/`, 'not to game.example'],
  [`http://0.0.0.0:7000/${TOKEN}/`, 'not to 0.0.0.0'],
  [`ws+unix:///tmp/game.sock:/${TOKEN}/`, 'whole address'],
  ['http://127.0.0.1:7000/', 'whole address'],
  [`http://127.0.0.1:7000/${TOKEN}/other`, 'whole address'],
])('refuses %s from its text alone', (address, reason) => {
  expect(() => socketAddressOf(address)).toThrow(reason);
});
