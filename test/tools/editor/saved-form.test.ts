import { loadTree, saveTree } from 'ticktree/data';
import { expect, test } from 'vitest';
import { printJson } from '../../../src/data/files/print-json';
import { documentOf } from '../../../src/tools/editor/document/tree-document';
import { project } from '../cli/edit-support';
import { file, task } from './simulate/tree-data';
import { openTab } from './workspace-support';

const listen = task('waitForEvent', 'Listen', { params: { store: [{ $var: 'hit' }], event: 'hurt' } });
const variables = { hit: { entity: false, max: 9, initial: 0 } };
const inline = { root: { params: listen.params, type: 'waitForEvent' }, variables, name: 'Inner' };
/** Everything in it is in another order than `saveTree`'s, or is something that `saveTree` leaves out. */
const TYPED = file(
  task(
    'sequence',
    'All',
    { params: {} },
    listen,
    task('subtree', 'Inline', { tree: inline }),
    task('subtree', 'Far', { ref: 'part.json' }),
    task('dynamicSubtree', 'Held', { params: { definition: { $tree: inline } } }),
    task('Bark', 'Unknown', { kind: 'action', params: { loud: true, at: 1 } }),
  ),
  { variables, settings: { restartWhenComplete: true, description: 'Typed last.' } },
);
const PART = file(task('idle', 'Rest'));
const savedForm = (data) => saveTree(loadTree(data, { unknown: 'keep', resolve: () => PART }));

async function start(text: string) {
  const disk = project({ 'a.json': text, 'part.json': JSON.stringify(PART) });
  const workspace = await openTab(await disk.edit());
  const saved = async () => {
    await workspace.save();
    expect(workspace.current.saveError).toBeUndefined();
    return disk.text('a.json');
  };
  return { workspace, saved, edit: (data) => workspace.change(documentOf(data), 'Edit') };
}

test('a save is byte for byte what saveTree writes, whatever order the tree was typed in', async () => {
  const { workspace, edit, saved } = await start(JSON.stringify(PART));
  edit(TYPED);
  expect(await saved()).toBe(savedForm(TYPED));
  await workspace.refresh();
  expect([workspace.isDirty, workspace.current.conflict]).toEqual([false, undefined]);
  expect(await saved()).toBe(savedForm(TYPED));
});

test('a file in another order keeps its bytes until it is edited, and gets them back by undo', async () => {
  const text = printJson({ format: 'ticktree', version: 1, name: 'Tree', variables, root: listen });
  const { workspace, edit, saved } = await start(text);
  expect(await saved()).toBe(text);
  edit({ ...JSON.parse(text), name: 'Other' });
  expect(await saved()).toBe(savedForm({ ...JSON.parse(text), name: 'Other' }));
  workspace.undo();
  expect(await saved()).toBe(text);
});

test('a tree with errors is saved with all that it has', async () => {
  const { edit, saved } = await start(JSON.stringify(PART));
  const broken = file(task('wait', 'Nap', { params: { typo: 1 } }));
  edit(broken);
  expect(JSON.parse(await saved())).toEqual(broken);
});
