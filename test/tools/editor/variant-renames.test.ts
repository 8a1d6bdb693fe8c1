import { expect, test, vi } from 'vitest';
import { renameShared } from '../../../src/tools/editor/document/shared-variables';
import { renameWithVariants, travelWithVariants } from '../../../src/tools/editor/variants/follow-rename';
import { project } from '../cli/edit-support';
import { own, ticktree } from '../cli/support';
import { openTab } from './workspace-support';

vi.setConfig({ testTimeout: 30_000 });

const wait = (id, seconds) => ({ type: 'wait', id, params: { seconds } });
const variant = (base, fields) => ({ ...own(), extends: base, ...fields });
const filesWith = (name) => ({
  'grunt.json': {
    ...own({ type: 'sequence', children: [wait('swing', { $var: name }), wait('rest', 1)] }),
    variables: { [name]: { initial: 8 } },
  },
  'elite.json': variant('grunt.json', {
    variables: { [name]: { initial: 8 }, rage: { initial: 2 } },
    override: { rest: { params: { seconds: { $expr: `${name} * rage + agent.damage` } } } },
  }),
  'more/boss.json': variant('../elite.json', {
    override: { swing: { replace: { type: 'addToVariable', params: { variable: { $var: name } } } } },
  }),
  'plain.json': variant('grunt.json', { override: { rest: { disabled: true } } }),
  'stranger.json': { ...own(wait('rest', { $var: 'damage' })), variables: { damage: { initial: 1 } } },
});

async function opened(data = filesWith('damage')) {
  const disk = project(data);
  const tab = await openTab(await disk.edit());
  await tab.loadVariants();
  const files = new Map(Object.entries(data));
  const rename = (from, to) =>
    renameWithVariants(tab, { from, to, files }, () =>
      tab.change(renameShared(tab.document, from, to, { path: 'grunt.json', files }), 'Rename', 'name'),
    );
  return { disk, tab, rename };
}

test('a rename in a base reaches its variants at any depth, and they are saved with it', async () => {
  const { disk, tab, rename } = await opened();
  rename('damage', 'pow');
  rename('pow', 'power');
  expect(tab.notice).toBe('The variable is now "power" in elite.json, more/boss.json too.');
  expect(await tab.saveAll()).toBe(true);
  for (const [path, data] of Object.entries(filesWith('power'))) expect(disk.json(path)).toEqual(data);
  expect(await ticktree('check', '--strict', disk.at('more/boss.json'))).toMatchObject({ code: 0 });
});

test('they follow its undo and its redo', async () => {
  const { tab, rename } = await opened();
  rename('damage', 'pow');
  rename('pow', 'power');
  travelWithVariants(tab, 'undo');
  expect(tab.isDirty).toBe(false);
  travelWithVariants(tab, 'redo');
  for (const { path, data } of tab.files) expect(data).toEqual(filesWith('power')[path]);
});

test('a name that a variant has for something else is refused, in an undo too', async () => {
  const { tab, rename } = await opened();
  expect(() => rename('damage', 'rage')).toThrow('In the variant elite.json: There is already a variable "rage".');
  expect(() => rename('damage', 'agent')).toThrow('In the variant elite.json: An expression uses the built-in');
  expect(tab.isDirty).toBe(false);

  rename('damage', 'power');
  const plain = tab.file('plain.json');
  tab.changeOwn({ ...plain.own.fields, variables: { damage: {} } }, 'Add', undefined, plain);
  travelWithVariants(tab, 'undo');
  expect(tab.notice).toContain('Cannot undo the rename. In the variant plain.json');
  expect(tab.current.data).toEqual(filesWith('power')['grunt.json']);
});

test('a subtree file that only a variant runs goes on sharing the variable', async () => {
  const { 'grunt.json': grunt, 'stranger.json': stranger } = filesWith('damage');
  const elite = variant('grunt.json', { override: { rest: { replace: { type: 'subtree', ref: 'stranger.json' } } } });
  const { tab, rename } = await opened({ 'grunt.json': grunt, 'elite.json': elite, 'stranger.json': stranger });
  rename('damage', 'power');
  expect(tab.file('elite.json').data.override.rest.replace.bind).toEqual({ damage: { $var: 'power' } });
});
