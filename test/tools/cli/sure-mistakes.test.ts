import { expect, test } from 'vitest';
import { project } from './edit-support';
import { own, ticktree } from './support';

const idle = { type: 'idle' };
const withNight = (scope, root = idle) => ({ ...own(root), variables: { night: { initial: false, scope } } });
const UNSTATED = /error: .*"night" states no scope/;
const errorsOf = async (server, data, unsaved = {}) =>
  (await server.call('check', { path: 'a.json', data, unsaved, asSubtree: false })).filter(
    ({ severity }) => severity === 'error',
  );

test('a variable must state its scope if a file that is checked with it has a global of that name', async () => {
  const { at } = project({ 'a.json': withNight(), 'b.json': withNight('global'), 'c.json': withNight('tree') });
  expect(await ticktree('check', at('a.json'), at('c.json'))).toMatchObject({ code: 0, err: '' });
  const { code, out, err } = await ticktree('check', at('a.json'), at('b.json'), at('c.json'));
  expect(code).toBe(1);
  expect(out.match(/failed|ok(?= \()/g)).toEqual(['failed', 'ok', 'ok']);
  expect(err).toMatch(/a\.json:1:\d+: error: .*"night" states no scope.* in ".*b\.json"/);
});

test.each([
  ['a subtree', withNight(undefined, { type: 'subtree', ref: 'b.json' })],
  [
    'a tree that it may run',
    withNight(undefined, { type: 'dynamicSubtree', params: { definition: { $tree: 'b.json' } } }),
  ],
  ['its base', { ...own(), extends: 'b.json', variables: { night: { scope: { $undefined: true } } } }],
])('or if %s has', async (_, file) => {
  const { at } = project({ 'a.json': file, 'b.json': withNight('global') });
  expect(await ticktree('check', at('a.json'))).toMatchObject({ code: 1, err: expect.stringMatching(UNSTATED) });
});

test('a variant inherits the scope', async () => {
  const variant = { ...own(), extends: 'b.json', variables: { night: { initial: true } } };
  const { at } = project({ 'a.json': variant, 'b.json': withNight('global') });
  expect(await ticktree('check', at('a.json'))).toMatchObject({ code: 0, err: '' });
});

test('the globals that the tasks module exports count, in check and in the editor', async () => {
  const disk = project({
    'a.json': withNight(),
    'tasks.mjs': `import { variable } from 'ticktree';
      import { TaskRegistry } from 'ticktree/data';
      export const keys = { night: variable('night', false, { scope: 'global' }) };
      export default new TaskRegistry();`,
  });
  const tasks = ['--tasks', disk.at('tasks.mjs')];
  expect((await ticktree('check', disk.at('a.json'), ...tasks)).err).toMatch(UNSTATED);
  expect(await errorsOf(await disk.edit('a.json', ...tasks), withNight())).toMatchObject([{ variable: 'night' }]);
});

test('the editor knows the globals of its folder, as they are on disk or in the page', async () => {
  const disk = project({ 'a.json': withNight(), 'far/b.json': withNight('global'), 'other.json': '{' });
  const server = await disk.edit();
  expect(await errorsOf(server, withNight())).toMatchObject([
    { variable: 'night', text: expect.stringContaining('"far/b.json"') },
  ]);
  expect(await errorsOf(server, withNight('tree'))).toEqual([]);
  expect(await errorsOf(server, withNight(), { 'far/b.json': withNight('tree') })).toEqual([]);
  disk.put('far/b.json', own(idle));
  expect(await errorsOf(server, withNight())).toEqual([]);
});

const part = (initial) => ({
  type: 'subtree',
  tree: { name: 'Part', variables: { at: { initial } }, root: { type: 'wait', params: { seconds: 1 } } },
});

test.each([
  ['clashing numbers', { type: 'sequence', children: [part(1), part(2)] }, 2],
  ['clashing arrays', { type: 'sequence', children: [part([1]), part([2])] }, 2],
  ['clashing objects', { type: 'sequence', children: [part({ x: 1 }), part({ x: 2 })] }, 2],
  ['a wrong write', { type: 'setVariable', params: { variable: { $var: 'night' }, value: { $expr: '1 + 1' } } }, 0],
])('%s: an error in check and in the editor', async (_, root, task) => {
  const file = withNight('tree', root);
  const disk = project({ 'a.json': file });
  expect(await ticktree('check', disk.at('a.json'))).toMatchObject({
    code: 1,
    out: expect.stringContaining('1 error)'),
  });
  expect(await errorsOf(await disk.edit(), file)).toMatchObject([{ task }]);
});
