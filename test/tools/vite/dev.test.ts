import { mkdir, readdir, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { ErrorPayload, HotPayload, RunnableDevEnvironment } from 'vite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { BehaviorManager, TreeDefinition } from 'ticktree';
import { latestReloads } from '../../../src/debug/remote/tree-sources';
import { grunt, MAJORS, say, sayClass, step, treeFile, useProjects, useVite } from '../../support/vite-project';

const makeProject = useProjects();

const GAME = `import { BehaviorManager } from 'ticktree';
import { hotReload } from 'ticktree/hot';
import grunt from './trees/grunt.tree.json';
import elite from '@/trees/elite.tree.json';
export const manager = new BehaviorManager();
hotReload(manager);
export const kinds = { grunt, elite };
`;

const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000, interval: 20 });

describe.each(MAJORS)('the dev server of Vite %i', (major) => {
  /** The game runs in Node, in Vite's module runner, which takes hot updates as a page does. */
  async function start(files: Record<string, string> = {}) {
    const vite = await useVite(major);
    const project = await makeProject({ 'game.ts': GAME, ...files });
    const config = project.config();
    const createEnvironment = (name: string, resolved: Parameters<typeof vite.createRunnableDevEnvironment>[1]) =>
      vite.createRunnableDevEnvironment(name, resolved, { runnerOptions: { hmr: { logger: false } } });
    // Loaded by Node, `ticktree/hot` would know the games of the other tests.
    const game = { dev: { createEnvironment }, resolve: { noExternal: ['ticktree'] } };
    const server = await vite.createServer({ ...config, environments: { game } });
    onTestFinished(() => server.close());
    await server.listen();
    const environment = server.environments.game as RunnableDevEnvironment;
    const send = vi.spyOn(environment.hot, 'send');
    const sent = () => send.mock.calls.map(([payload]) => payload as unknown as HotPayload);
    /** What a page would show: an update clears it. */
    const overlay = () =>
      (sent().findLast(({ type }) => type === 'error' || type === 'update') as ErrorPayload | undefined)?.err;
    const reloads = () => sent().filter(({ type }) => type === 'full-reload').length;

    async function play() {
      const { manager, kinds } = await environment.runner.import<{
        manager: BehaviorManager;
        kinds: Record<string, TreeDefinition>;
      }>('/game.ts');
      function spawn(kind: string) {
        const agent = { said: '' };
        manager.spawn(kinds[kind], agent);
        return () => (manager.update(1), agent.said);
      }
      return spawn;
    }
    return { ...project, server, runner: environment.runner, play, overlay, reloads };
  }

  test('swaps in each kind of save, keeps the last good tree over a mistake, and never reloads', async () => {
    // The tasks import a tree that is made from them.
    const { at, write, play, overlay, reloads } = await start({
      'tasks.ts': `import elite from './trees/elite.tree.json';
        export { Say } from '@/say';
        export const summon = () => elite;`,
    });
    const spawn = await play();
    const [first, variant] = [spawn('grunt'), spawn('elite')];
    expect(first()).toBe('left 1 1.');

    // The task has started once throughout, so a save of a tree has not made its class anew.
    await write('trees/grunt.tree.json', grunt(2));
    await soon(first).toBe('left 2 1.');
    await soon(variant).toBe('left 2 1.');
    await write('trees/step.json', step('right'));
    await soon(first).toBe('right 2 1.');
    await soon(variant).toBe('right 2 1.');
    const eliteReload = () => latestReloads().find(({ path }) => path === 'trees/elite.tree.json');
    expect(eliteReload()).toMatchObject({ swapped: 1, parts: ['trees/grunt.tree.json', 'trees/step.json'] });
    await write('say.ts', sayClass('!'));
    await soon(first).toBe('right 2 2!');
    await soon(variant).toBe('right 2 2!');
    expect(spawn('grunt')()).toBe('right 2 1!');

    await write('trees/step.json', step('up').replace('"type": "say"', '"type": "sya"'));
    await soon(overlay).toMatchObject({ loc: { file: at('trees/step.json'), line: 6, column: 5 } });
    expect(overlay()?.frame).toContain('"type": "sya"');
    await soon(eliteReload).toMatchObject({ swapped: 0, error: expect.stringContaining('sya') });
    expect(first()).toBe('right 2 2!');
    await write('trees/step.json', step('up'));
    await soon(first).toBe('up 2 2!');
    expect(overlay()).toBeUndefined();

    await write('say.ts', `${sayClass('?')}\nconst = ;`);
    await soon(overlay).toMatchObject({ loc: { line: 15 }, id: at('say.ts') });
    expect(first()).toBe('up 2 2!');
    await write('say.ts', sayClass('?'));
    await soon(first).toBe('up 2 3?');

    await write('trees/grunt.tree.json', grunt(3, 'later.json'));
    await soon(() => overlay()?.message).toContain('later.json');
    await write('trees/later.json', step('later'));
    await soon(first).toMatch(/^later 3/);

    // Vite's watcher drops the second of two changes that are this close.
    const text = grunt(4, 'later.json');
    await write('trees/step.json', step('unused'));
    await write('trees/grunt.tree.json', text.slice(0, 40));
    await delay(20);
    await write('trees/grunt.tree.json', text);
    await soon(first).toMatch(/^later 4/);
    await write('say.ts', sayClass(' one'));
    await delay(20);
    await write('say.ts', sayClass(' two'));
    await soon(first).toMatch(/ two$/);
    expect([overlay(), reloads()]).toEqual([undefined, 0]);
  });

  test('writes the declarations of every tree, and only when they change', async () => {
    const { at, read, write, play } = await start({ 'trees/spare.tree.json': step('spare') });
    const first = (await play())('grunt');
    await soon(() => read('trees/spare.tree.d.json.ts')).toContain('export default');
    const written = async () => (await stat(at('trees/grunt.tree.d.json.ts'))).mtimeMs;
    const before = await written();
    await write('trees/grunt.tree.json', grunt(2));
    await soon(first).toBe('left 2 1.');
    expect(await written()).toBe(before);

    await write('trees/spare.tree.json', treeFile('Spare', { variables: { mood: { initial: 1 } }, root: say('a') }));
    await soon(() => read('trees/spare.tree.d.json.ts')).toContain('mood: Variable<number>');
    await rm(at('trees/spare.tree.json'));
    await soon(() => read('trees/spare.tree.d.json.ts').catch(() => 'gone')).toBe('gone');
  });

  test('writes no declarations in a linked folder, which may be outside the project', async () => {
    const { root, at, read, write, server } = await start();
    const outside = `${root}-outside`;
    await mkdir(outside);
    await writeFile(`${outside}/far.tree.json`, step('far'));
    await symlink(outside, at('linked'));
    server.watcher.emit('add', at('linked/far.tree.json'));
    // Changes are handled in order, so this one comes after the link's.
    await write('trees/near.tree.json', step('near'));
    await soon(() => read('trees/near.tree.d.json.ts')).toContain('export default');
    expect(await readdir(outside)).toEqual(['far.tree.json']);
  });

  test('runs tasks that come first, leaves ?raw and ?url alone, and compiles no file that is only requested', async () => {
    const { at, server, runner } = await start({
      'first.ts': `import './say';
        export { default, variables } from './trees/grunt.tree.json';
        export { default as raw } from './trees/grunt.tree.json?raw';
        export { default as url } from './trees/grunt.tree.json?url';`,
    });
    const { default: definition, variables, raw, url } = await runner.import('/first.ts');
    expect([definition.name, variables.speed.initial]).toEqual(['Grunt', 1]);
    expect([raw, url]).toEqual([grunt(1), '/trees/grunt.tree.json']);
    expect(await (await fetch(new URL(url, server.resolvedUrls!.local[0]))).text()).toBe(grunt(1));
    const requested = await server.environments.client.transformRequest('/trees/elite.tree.json');
    expect(requested?.code).toContain('"grunt.tree.json"');
    const asked = `\0ticktree:compiled:${at('trees/elite.tree.json')}.js`;
    await expect(server.environments.client.transformRequest(asked)).rejects.toThrow();
  });

  test('starts a game once the mistake that kept it from starting is mended', async () => {
    const { write, play, overlay, reloads } = await start({ 'trees/step.json': '{ "format": }' });
    await expect(play()).rejects.toThrow(/step\.json:1:13/);
    await soon(overlay).toMatchObject({ loc: { line: 1, column: 13 } });
    await write('trees/step.json', step('left'));
    await soon(reloads).toBeGreaterThan(0);
    await soon(async () => (await play())('grunt')()).toBe('left 1 1.');
  });
});
