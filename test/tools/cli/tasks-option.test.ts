import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { bundleWs } from '../../../scripts/bundle-ws.js';
import { project } from './edit-support';
import { own } from './support';

const TASKS = `
import { Action, param } from 'ticktree';
import { TaskRegistry } from 'ticktree/data';
class Howl extends Action {
  static meta = { type: 'howl', category: 'Wolf' };
  volume = param(1);
  reach = param(Infinity);
  pack = param(new Map());
  onUpdate() { return 'success'; }
}
export const registry = new TaskRegistry().add(Howl).add('isHungry', () => true, { description: 'Wants food.' });
`;
const NAMED = `
import { Action, Interrupt, Task, taskRef, variable } from 'ticktree/core';
export class Startle extends Action {
  static meta = { type: 'startle' };
  target = taskRef(Interrupt);
  witness = taskRef(Task);
  onUpdate() { return 'success'; }
}
export class Flinch extends Interrupt {
  static meta = { type: 'flinch' };
}
export const isHungry = () => true;
export const night = variable('night', false, { scope: 'global' });
`;
const KEYED = `
import { variables, events } from './keyed.tree.json';
if (variables.mood.name !== 'mood' || variables.mood.scope !== 'tree' || events.howl.name !== 'howl') throw new Error('No keys.');
export const isHungry = () => true;
`;
const KEYED_TREE = {
  ...own({
    type: 'sequence',
    children: [
      { type: 'condition', params: { run: { $fn: 'isHungry' } } },
      { type: 'sendEvent', params: { event: 'howl' } },
    ],
  }),
  variables: { mood: { initial: 1, description: 'For the game.' } },
};
const startling = (type) =>
  own({
    type: 'parallel',
    children: [
      { type, id: 'a', children: [{ type: 'condition', id: 'b', params: { run: { $fn: 'isHungry' } } }] },
      { type: 'startle', params: { target: 'a', witness: 'b' } },
      { type: 'triggerInterrupt', params: { target: 'a' } },
    ],
  });
const disk = project({
  'interrupt.json': startling('interrupt'),
  'flinch.json': startling('flinch'),
  'inverter.json': startling('inverter'),
  'night.json': { ...own({ type: 'idle' }), variables: { night: { initial: false } } },
  'hungry.json': own({ type: 'condition', params: { run: { $fn: 'isHungry' } } }),
  'plain.cjs': 'Object.assign(module.exports, { isHungry: () => true });',
  'good.json': own({ type: 'howl', kind: 'action', params: { volume: 2 } }),
  'bad.json': own({ type: 'howl', kind: 'action', params: { volume: 'loud' } }),
  'misspelt.json': own({ type: 'condition', params: { run: { $fn: 'isHungy' } } }),
  'throws.mjs': '\nthrow new Error("No window.");',
  'other.mjs': 'export default { howl() {} };',
  'nothing.mjs': '',
  'keyed.tree.json': KEYED_TREE,
  'keyed.mjs': KEYED,
  'keyed.mts': KEYED,
  'keyed.cts': KEYED,
  'typed.ts': 'import "./no-extension"; enum A {}',
});

// The command and each module get a copy of the library, as they do in a user's project.
beforeAll(() => {
  const common = {
    bundle: true,
    platform: 'node',
    format: 'esm',
    mainFields: ['module', 'main'],
    tsconfig: 'tsconfig.json',
  };
  const stdin = { contents: TASKS, resolveDir: process.cwd() };
  const busy = { ...stdin, contents: `${TASKS} setInterval(() => {}, 1000);` };
  const named = { ...stdin, contents: NAMED };
  return Promise.all([
    build({ ...common, entryPoints: ['src/tools/cli/main.ts'], outfile: disk.at('cli.mjs'), plugins: [bundleWs] }),
    build({ ...common, entryPoints: ['examples/demo/tasks.ts'], outfile: disk.at('demo.mjs') }),
    build({ ...common, stdin, outfile: disk.at('tasks.mjs') }),
    build({ ...common, stdin: named, outfile: disk.at('named.mjs') }),
    build({ ...common, stdin: named, outfile: disk.at('named.cjs'), format: 'cjs' }),
    build({ ...common, stdin: busy, outfile: disk.at('busy.cjs'), format: 'cjs' }),
  ]);
});

function ticktree(command, file, tasks, flags = []) {
  const args = [...flags, disk.at('cli.mjs'), command, file, '--tasks', disk.at(tasks)];
  return promisify(execFile)(process.execPath, args, { timeout: 20_000 }).then(
    (result) => ({ ...result, code: 0 }),
    (error) => error,
  );
}

test("checks params against the user's classes, and ends though the module keeps a timer", async () => {
  expect(await ticktree('check', disk.at('good.json'), 'busy.cjs')).toMatchObject({ code: 0, stderr: '' });
  expect(await ticktree('check', disk.at('bad.json'), 'tasks.mjs')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"volume" must be a number'),
  });
}, 60_000);

test.each([
  ['keyed.mjs', []],
  ['keyed.mts', ['--import', 'tsx']],
  ['keyed.cts', ['--import', 'tsx']],
])(
  'gives %s the keys of a tree that it imports',
  async (tasks, flags) => {
    expect(await ticktree('check', disk.at('keyed.tree.json'), tasks, flags)).toMatchObject({ code: 0, stderr: '' });
  },
  60_000,
);

test('checks, prints and converts the demo without a warning', async () => {
  expect(await ticktree('check', 'examples/demo/guard.tree.json', 'demo.mjs')).toMatchObject({ code: 0, stderr: '' });
  expect(await ticktree('print', 'examples/demo/guard.tree.json', 'demo.mjs')).toMatchObject({ code: 0, stderr: '' });
  const { stdout, stderr } = await ticktree('convert', 'examples/demo/guard.tree.json', 'demo.mjs');
  expect([stderr, stdout]).toEqual(['', readFileSync('examples/demo/guard.tree.json', 'utf8')]);
}, 60_000);

test.each([
  ['interrupt.json', 'named.mjs', 0, /^$/],
  ['flinch.json', 'named.cjs', 0, /^$/],
  ['hungry.json', 'plain.cjs', 0, /^$/],
  ['inverter.json', 'named.mjs', 1, /startle: "target" refers to "a", which is not a interrupt/],
  ['night.json', 'named.cjs', 1, /"night".*global/],
])('checks %s against the named exports of %s', async (file, tasks, code, message) => {
  expect(await ticktree('check', disk.at(file), tasks)).toMatchObject({ code, stderr: expect.stringMatching(message) });
});

test.each([
  ['missing.js', /there is no such file/],
  ['throws.mjs', /No window\.\n.*throws\.mjs:2/],
  ['other.mjs', /exports an object, not a TaskRegistry/],
  ['nothing.mjs', /exports no registry/],
  ['typed.ts', /npx tsx .* NODE_OPTIONS/],
])('says what is wrong with %s', async (tasks, message) => {
  const result = await ticktree('edit', disk.at('good.json'), tasks);
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test("gives the editor the user's palette and checks", async () => {
  const { call } = await disk.edit('bad.json', '--tasks', disk.at('tasks.mjs'));
  const { tasks, functions } = (await call('session', {})).palette;
  const entry = (type) => tasks.find((task) => task.type === type);
  expect(entry('howl')).toMatchObject({ kind: 'action', builtIn: false, meta: { category: 'Wolf' } });
  expect(entry('howl').params.map((param) => param.default)).toEqual([1, { $number: 'Infinity' }, undefined]);
  const limits = ['howl', 'inverter', 'guard', 'subtree', 'sequence'].map((type) => entry(type).maxChildren);
  expect(limits).toEqual([0, 1, 1, 0, undefined]);
  expect(functions).toEqual([{ name: 'isHungry', meta: { description: 'Wants food.' } }]);
  const findings = await call('check', {
    path: 'bad.json',
    data: disk.json('bad.json'),
    unsaved: {},
    asSubtree: false,
  });
  expect(findings).toEqual([{ severity: 'error', task: 0, text: expect.stringContaining('must be a number') }]);
});

test('fails on what the registry lacks, since the game would', async () => {
  const { code, stderr } = await ticktree('check', disk.at('misspelt.json'), 'tasks.mjs');
  expect(code).toBe(1);
  expect(stderr).toContain('Did you mean "isHungry"?');
});
