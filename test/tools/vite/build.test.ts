import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { ticktree } from 'ticktree/vite';
import { MAJORS, REPOSITORY, sayClass, step, useProjects, useVite } from '../../support/vite-project';

const makeProject = useProjects();

const node = async (args: string[], cwd?: string) =>
  (await promisify(execFile)(process.execPath, args, { cwd })).stdout;

const PLAY = `import { CoreManager } from 'ticktree/core';
import { hotReload } from 'ticktree/hot';
import grunt, { variables } from './trees/grunt.tree.json';
const manager = new CoreManager();
hotReload(manager);
const agent = { said: '' };
manager.spawn(grunt, agent).blackboard.set(variables.speed, 5);
manager.update(1);
`;

describe.each(MAJORS)('a build of Vite %i', (major) => {
  async function build(files: Record<string, string>) {
    const vite = await useVite(major);
    const project = await makeProject({
      'package.json': '{ "type": "module" }',
      'main.ts': `${PLAY}console.log(agent.said);`,
      ...files,
    });
    const rollupOptions = { input: project.at('main.ts'), output: { entryFileNames: 'main.js' } };
    await vite.build({ ...project.config(), build: { minify: false, modulePreload: false, rollupOptions } });
    return project;
  }

  test('runs in the page and in a worker, with no loader and no trace of hot reload', async () => {
    const { at, read } = await build({
      'main.ts': `import './say';\n${PLAY}console.log(agent.said);
        if (globalThis.Worker) new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });`,
      'worker.ts': `${PLAY}console.log(agent.said);`,
    });
    const [worker] = await readdir(at('dist/assets'));
    for (const file of ['dist/main.js', `dist/assets/${worker}`]) {
      expect(await node([at(file)])).toBe('left 5 1.\n');
      expect(await read(file)).not.toMatch(/hotReload|ticktree:offer|meta\.hot|swapAll|LoadError|class TaskRegistry/);
    }
    expect(await read('trees/elite.tree.d.json.ts')).toContain('speed: Variable<number>');
  });

  test('takes tasks that use the browser, styles and the definition of a tree', async () => {
    const { at } = await build({
      'style.css': 'a { color: red }',
      'node_modules/engine/package.json': '{ "type": "module", "main": "index.js" }',
      'node_modules/engine/index.js': 'export const Sprite = class { static ratio = window.devicePixelRatio };',
      'main.ts': `import './browser';\nimport { summon } from './tasks';\n${PLAY}console.log(agent.said, summon());`,
      'browser.ts': 'Object.assign(globalThis, { window: { addEventListener() {} }, fetch: async () => ({}) });',
      'tasks.ts': `import './style.css';
        import { Sprite } from 'engine';
        import elite from './trees/elite.tree.json';
        export { Say } from './say';
        export class Hero extends Sprite {}
        window.addEventListener('resize', () => {});
        fetch('/level.json').then((response) => response.ok);
        export const summon = () => elite.name;`,
    });
    expect(await node([at('dist/main.js')])).toBe('left 5 1. Elite\n');
  });

  test.each([
    ['a subtree', { 'trees/step.json': step('a').replace('"word"', '"wrod"') }, /step\.json:9:7/],
    [
      'the tasks',
      { 'say.ts': `${sayClass('')}globalThis.game.start();` },
      // The game's path has a space, and so Vite 7 gives no place.
      major === 7 ? /Cannot load the tasks[^]*into a function/ : /say\.ts:14:17: .*into a function/,
    ],
    [
      'the order of loading',
      { 'say.ts': `import elite from './trees/elite.tree.json';\n${sayClass('')}export const kinds = { elite };` },
      /reads the definition of .*elite\.tree\.json while it loads/,
    ],
  ])('fails on a mistake in %s', async (_, files, message) => {
    await expect(build(files)).rejects.toThrow(message);
  });
});

test('Vitest imports a tree', async () => {
  const { root } = await makeProject({
    'vitest.config.mjs': `import { ticktree } from ${JSON.stringify(join(REPOSITORY, 'src/tools/vite/index.ts'))};
      export default {
        plugins: [ticktree({ tasks: 'say.ts' })],
        test: { globals: true },
      };`,
    'grunt.test.ts': `import './say';\n${PLAY}test('speaks', () => expect(agent.said).toBe('left 5 1.'));`,
  });
  const args = [join(REPOSITORY, 'node_modules/vitest/vitest.mjs'), 'run', '--reporter', 'tap'];
  expect(await node(args, root)).toMatch(/^\s+ok 1 - speaks/m);
});

test('refuses an option that it does not have', () => {
  expect(() => ticktree({ task: 'tasks.ts' } as never)).toThrow(/"task".*"tasks"/);
  expect(() => ticktree({ tasks: {} } as never)).toThrow(/the path of a module/);
});
