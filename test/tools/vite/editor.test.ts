import { once } from 'node:events';
import { mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { get, type IncomingMessage } from 'node:http';
import type { InlineConfig } from 'vite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ticktree } from 'ticktree/vite';
import { clientOf } from '../../../src/tools/editor/files/client';
import { Workspace } from '../../../src/tools/editor/files/workspace';
import { isLocal } from '../../../src/tools/vite/games';
import { MAJORS, sayClass, step, useProjects, useVite } from '../../support/vite-project';
import { connect } from '../../support/web-socket';
import '../cli/support';

const makeProject = useProjects();
const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000, interval: 20 });
/** Stands for `--host`: Vite listens on another address than the editor may. Only Linux has it by default. */
const VITE_HOST = process.platform === 'linux' ? '127.0.0.2' : '127.0.0.1';

async function start(major: (typeof MAJORS)[number], files: Record<string, string> = {}, more: InlineConfig = {}) {
  const vite = await useVite(major);
  const project = await makeProject(files);
  const config = project.config();
  const customLogger = vite.createLogger('silent');
  const [info, warn] = [vi.spyOn(customLogger, 'info'), vi.spyOn(customLogger, 'warnOnce')];
  const options = { ...config.server, host: VITE_HOST };
  const server = await vite.createServer({ ...config, customLogger, server: options, ...more });
  onTestFinished(() => server.close());
  await server.listen();
  function printed() {
    info.mockClear();
    server.printUrls();
    return /Trees: +(\S+)/.exec(info.mock.calls.join('\n'))?.[1] ?? '';
  }
  const url = printed();
  const origin = `${VITE_HOST}:${(server.httpServer!.address() as { port: number }).port}`;

  /** A client of Vite's socket, as a page of the game is. */
  async function client(headers = {}) {
    const end = await connect(`ws://${origin}/`, { headers }, 'vite-hmr');
    const post = (event: string, data?: unknown) => end.socket.send(JSON.stringify({ type: 'custom', event, data }));
    /** Resolves when the server has read all that was sent before. */
    const settle = () => (end.socket.ping(), once(end.socket, 'pong'));
    const lines = () => end.heard.map((text) => JSON.parse(text)).filter(({ event }) => event === 'ticktree:line');
    const offer = () => (post('ticktree:offer'), settle());
    return { ...end, post, settle, offer, lines: () => lines().map(({ data }) => data) };
  }
  const page = () => connect(`${url.replace('http', 'ws')}game`);
  return { ...project, server, url, origin, printed, warn, client, page, call: clientOf(url || 'http://127.0.0.1/') };
}

describe.each(MAJORS)('the editor of Vite %i', (major) => {
  test("opens the project's trees, follows the tasks, and keeps its address over a restart", async () => {
    const { root, url, call, write, server, printed } = await start(major, { 'a.tree.json': '{ "format": "tick' });
    expect(await call('session', {})).toMatchObject({ folder: root, file: 'trees/elite.tree.json', game: 'vite' });
    expect(await call('list', {})).toEqual(['trees/elite.tree.json', 'trees/grunt.tree.json', 'trees/step.json']);

    const noStorage = () => ({ getItem: () => null, setItem() {}, removeItem() {}, length: 0 }) as unknown as Storage;
    const workspace = await Workspace.connect(url, { tab: noStorage, shared: noStorage });
    onTestFinished(() => workspace.close());
    const params = () => workspace.palette.tasks.find(({ type }) => type === 'say')?.params.map(({ name }) => name);
    expect(params()).toEqual(['word']);
    await write('say.ts', sayClass('.').replace('  starts:', '  volume = param(1);\n  starts:'));
    await soon(async () => (await workspace.refresh(), params())).toEqual(['word', 'volume']);

    await server.restart();
    expect(printed()).toBe(url);
    await soon(() => call('list', {}).catch(() => [])).toHaveLength(3);
    await server.close();
    await expect(call('list', {})).rejects.toThrow();
  });

  test('relays to the game that came last, and to no other client', async () => {
    const { client, page, url, at, server } = await start(major);
    await (
      await page()
    ).closed;

    const [first, second, bystander] = [await client(), await client(), await client()];
    const remotes = [await client({ 'x-forwarded-for': '192.0.2.1' }), await client({ host: '192.0.2.1:5173' })];
    await first.offer();
    const early = await page();
    await second.offer();
    await early.closed;
    for (const remote of remotes) await remote.offer();

    const editor = await page();
    editor.socket.send('hello');
    await soon(second.lines).toEqual([{ line: expect.any(Number), text: 'hello' }]);
    const [{ line }] = second.lines();
    for (const other of [first, bystander, ...remotes]) {
      for (const data of [{ line, text: 'forged' }, { line }, null, 7]) other.post('ticktree:line', data);
      other.post('ticktree:restart', { file: at('trees/grunt.tree.json') });
      await other.settle();
    }
    second.post('ticktree:line', { line, text: 'answer' });
    await soon(() => editor.heard).toEqual(['answer']);
    expect([second.lines().length, bystander.lines(), remotes.flatMap(({ lines }) => lines())]).toEqual([1, [], []]);
    expect(second.heard.join()).not.toContain('full-reload');

    second.socket.close();
    await editor.closed;
    const late = await page();
    late.socket.send('again');
    await soon(() => first.lines().at(-1)?.text).toBe('again');
    late.socket.close();
    await soon(() => first.lines().at(-1)).toEqual({ line: expect.any(Number) });

    const { environments } = server;
    const entry = await environments.client.pluginContainer.resolveId('./trees/grunt.tree.json', at('game.ts'));
    const { code } = (await environments.client.transformRequest(entry!.id))!;
    expect(code).toContain('link.connect');
    expect([code, first.heard, second.heard].join()).not.toContain(new URL(url).pathname.slice(1, -1));
  });

  test('outlasts work that the tasks start and that fails', async () => {
    const { call, warn } = await start(major, {
      'tasks.ts': `export { Say } from '@/say';
        (async () => JSON.parse(await (await fetch('/level.json')).text()))();
        setImmediate(() => { Promise.reject('later'); throw new Error('thrown'); });`,
    });
    expect((await call('session', {})).palette.tasks.map(({ type }) => type)).toContain('say');
    for (const reason of ['JSON', 'later', 'thrown']) await soon(() => warn.mock.calls.join()).toContain(reason);
  });
});

test('stays on its own loopback server, behind the token, Host and Origin', async () => {
  const { url, origin } = await start(8);
  const { hostname, pathname, origin: own } = new URL(url);
  expect(hostname).toBe('127.0.0.1');
  async function status(address: string, headers = {}) {
    const [response] = (await once(get(address, { headers }), 'response')) as IncomingMessage[];
    return response.resume().statusCode;
  }
  const foreign = [{ host: 'game.example' }, { origin: `http://${origin}` }];
  expect([await status(url), await status(`${own}/`)]).toEqual([200, 403]);
  for (const headers of foreign) {
    expect(await status(url, headers)).toBe(403);
    await expect(connect(`${url.replace('http', 'ws')}game`, { headers })).rejects.toThrow('403');
  }
  await expect(connect(`${own.replace('http', 'ws')}/wrong/game`)).rejects.toThrow('403');
  await expect(clientOf(`http://${origin}${pathname}`)('list', {})).rejects.toThrow();
});

test('writes only tree files inside the project', async () => {
  const { root, at, call, read } = await start(8, { 'level.json': '{}', 'node_modules/kit/a.tree.json': step('a') });
  const outside = `${root}-outside`;
  await mkdir(outside);
  await writeFile(`${outside}/b.tree.json`, step('b'));
  await symlink(outside, at('linked'));
  await symlink(`${outside}/b.tree.json`, at('b.tree.json'));
  const data = JSON.parse(step('new'));
  const refused = ['package.json', 'tsconfig.json', 'trees/tsconfig.app.json', 'node_modules/kit/new.json', 'new.ts'];
  refused.push('.git/new.json', '../new.json', `${outside}/new.json`, 'linked/new.json', 'b.tree.json');
  for (const path of refused)
    await expect(call('save', { path, data, base: null }), path).rejects.toThrow(path.slice(0, 12));
  for (const path of ['level.json', 'say.ts', 'b.tree.json', 'node_modules/kit/a.tree.json']) {
    await expect(call('read', { path }), path).rejects.toThrow(path);
  }
  expect(await call('save', { path: 'level.json', data, base: null })).toEqual({ conflict: true });
  expect([await readdir(outside), await read('level.json')]).toEqual([['b.tree.json'], '{}']);
  await call('save', { path: 'trees/new.tree.json', data, base: null });
  expect(JSON.parse(await read('trees/new.tree.json'))).toEqual({ ...data, root: { ...data.root, kind: 'action' } });
});

test('is not served if it is turned off, or under Vitest', async () => {
  for (const plugins of [[ticktree({ editor: false })], [ticktree(), { name: 'vitest' }]]) {
    expect((await start(8, {}, { plugins })).url).toBe('');
  }
});

test.each([
  ['127.0.0.1', { host: 'localhost:5173', origin: 'http://localhost:5173' }, true],
  ['::ffff:127.0.0.1', { host: 'game.localhost', origin: 'https://game.localhost' }, true],
  ['::1', { host: '[::1]:5173' }, true],
  ['192.0.2.1', { host: 'localhost:5173', origin: 'http://localhost:5173' }, false],
  [undefined, { host: 'localhost' }, false],
  ['127.0.0.1', { host: 'localhost.example' }, false],
  ['127.0.0.1', { host: 'localhost', origin: 'https://game.example' }, false],
  ['127.0.0.1', { host: 'localhost', origin: 'null' }, false],
  ['127.0.0.1', { host: 'localhost', forwarded: 'for=192.0.2.1' }, false],
])('a game at %s with %j is relayed: %s', (remoteAddress, headers, expected) => {
  expect(isLocal({ socket: { remoteAddress }, headers } as IncomingMessage)).toBe(expected);
});
