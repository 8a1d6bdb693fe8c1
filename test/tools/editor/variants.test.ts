import { expect, test, vi } from 'vitest';
import { withTaskMember } from '../../../src/tools/editor/document/field-edits';
import {
  documentOf,
  mapTasks,
  taskOf,
  tasksOf,
  withTaskFields,
} from '../../../src/tools/editor/document/tree-document';
import {
  addVariable,
  deleteVariable,
  renameVariable,
  withTreeField,
  withVariableField,
} from '../../../src/tools/editor/document/variable-edits';
import { renameShared } from '../../../src/tools/editor/document/shared-variables';
import { findingsOf } from '../../../src/tools/editor/files/parts';
import { differencesOfTask, lostIds, without } from '../../../src/tools/editor/variants/differences';
import { withReplacement } from '../../../src/tools/editor/variants/edits';
import { giveId } from '../../../src/tools/editor/variants/give-id';
import { descentOf } from '../../../src/tools/editor/variants/variant';
import { wholeFiles } from '../../../src/tools/editor/variants/whole-files';
import { project } from '../cli/edit-support';
import { own, ticktree } from '../cli/support';
import { openTab } from './workspace-support';

vi.setConfig({ testTimeout: 30_000 });

const wait = (name, seconds, id = name) => ({ type: 'wait', name, ...(id && { id }), params: { seconds } });
const gruntOf = (...children) => ({
  ...own({ type: 'sequence', name: 'all', id: 'all', abort: 'self', children }),
  variables: { damage: { initial: 8, scope: 'global' } },
});
const grunt = gruntOf(wait('swing', 5), wait('rest', 1), wait('Look out', 2, null));
const header = { format: 'ticktree', version: 1, name: 'Elite', extends: 'grunt.json' };

async function opened(fields = {}, files = {}) {
  const disk = project({ 'elite.json': { ...header, ...fields }, 'grunt.json': grunt, ...files });
  const server = await disk.edit();
  const tab = await openTab(server);
  const task = (name) => tasksOf(tab.document).find(({ fields }) => fields.name === name);
  return {
    ...{ disk, tab, task },
    variant: () => tab.current.inheritance.variant,
    findings: () => findingsOf(server.call, tab.current, tab.files),
    setSeconds: (name, value) =>
      tab.change(withTaskMember(tab.document, task(name).key, 'params', 'seconds', value), 'Set'),
    setChildren: (change) =>
      tab.change(
        mapTasks(tab.document, (one) => (one === task('all') ? { ...one, children: change(one.children) } : one)),
        'Shape',
      ),
  };
}

test('edits become overrides, and only those are saved', async () => {
  const { disk, tab, task, variant, setSeconds } = await opened({ override: { rest: { params: { seconds: 1 } } } });
  setSeconds('swing', 2);
  tab.change(withTaskFields(tab.document, task('rest').key, { disabled: true }), 'Disable');
  tab.change(withTaskFields(tab.document, task('all').key, { abort: undefined }), 'Reset');
  tab.change(withVariableField(tab.document, 'damage', 'initial', 16), 'Set');
  tab.change(addVariable(tab.document, 'fury'), 'Add');
  tab.change(renameVariable(tab.document, 'fury', 'rage'), 'Rename');
  tab.change(withTreeField(tab.document, 'settings', { group: 'elites' }), 'Set');
  expect(await tab.saveAll()).toBe(true);
  expect(disk.json('elite.json')).toEqual({
    ...header,
    settings: { group: 'elites' },
    variables: { damage: { initial: 16 }, rage: {} },
    override: {
      all: { abort: { $undefined: true } },
      swing: { params: { seconds: 2 } },
      rest: { params: { seconds: 1 }, disabled: true },
    },
  });
  expect(disk.text('grunt.json')).toBe(JSON.stringify(grunt));
  expect((await ticktree('check', disk.at('elite.json'))).out).toMatch(
    /ok \(ticktree, a variant of grunt.json, 4 tasks/,
  );
  expect(['swing', 'Look out'].map((name) => descentOf(variant(), task(name).key))).toEqual([
    'overridden',
    'inherited',
  ]);

  setSeconds('swing', 5);
  expect(tab.current.data.override.swing).toBeUndefined();
  tab.undo();
  const { key } = task('swing');
  const [difference] = differencesOfTask(variant(), key);
  expect(difference).toMatchObject({ label: 'seconds', value: 2, inherited: 5 });
  tab.changeOwn(without(variant().own, difference.path), 'Revert');
  expect(task('swing')).toMatchObject({ key, fields: { params: { seconds: 5 } } });
  expect(Object.keys(tab.current.data.override)).toEqual(['rest', 'all']);
});

test('refuses what a variant cannot say, and tells why', async () => {
  const { tab, task, setSeconds, setChildren } = await opened();
  const edits = [
    [() => setChildren((all) => all.slice(1)), /cannot add, delete or move/],
    [() => setChildren(([a, b, c]) => [b, a, c]), /cannot add, delete or move/],
    [() => setChildren((all) => [...all, taskOf({ type: 'idle' })]), /cannot add, delete or move/],
    [() => tab.change({ ...tab.document, root: undefined }, 'Delete'), /cannot add, delete or move/],
    [() => setSeconds('Look out', 3), /has none in grunt.json/],
    [() => tab.change(withTaskFields(tab.document, task('swing').key, { id: 'x' }), 'Id'), /cannot change the id/],
    [() => tab.change(deleteVariable(tab.document, 'damage'), 'Delete'), /cannot rename or delete the variable/],
  ];
  for (const [edit, reason] of edits) {
    edit();
    expect(tab.current.inheritance.refusal).toMatch(reason);
  }
  expect([tab.isDirty, tab.undoLabel]).toEqual([false, undefined]);
});

test('a task of another type is a replacement, and a replaced branch takes any edit', async () => {
  const { tab, task, variant, setSeconds, setChildren, findings } = await opened();
  tab.change(withTaskFields(tab.document, task('rest').key, { type: 'idle', params: undefined }), 'Retype');
  expect(tab.current.data.override).toEqual({ rest: { replace: { type: 'idle', name: 'rest' } } });
  setSeconds('swing', 2);
  const all = task('all');
  tab.changeOwn(withReplacement(variant().own, variant().counterparts.get(all.key), all), 'Replace');
  setChildren(([swing, rest]) => [swing, taskOf(wait('roar', 1)), rest]);
  const children = [wait('swing', 2), wait('roar', 1), { type: 'idle', name: 'rest', id: 'rest' }];
  expect(tab.current.data.override).toEqual({
    all: { replace: { type: 'sequence', name: 'all', abort: 'self', children } },
  });
  expect((await findings()).filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('follows its base, and keeps an override whose task is gone until it is removed', async () => {
  const { disk, tab, task, variant, setSeconds, findings } = await opened({ override: { rest: { disabled: true } } });
  setSeconds('swing', 'soon');
  expect(await findings()).toContainEqual({ severity: 'error', task: 1, text: expect.stringContaining('seconds') });
  disk.put('grunt.json', gruntOf(wait('swing', 5), wait('nap', 7)));
  await tab.refresh();
  expect(task('nap').fields.params).toEqual({ seconds: 7 });
  tab.undo();
  expect([task('swing').fields.params, task('rest')]).toEqual([{ seconds: 5 }, undefined]);
  setSeconds('nap', 3);
  expect(lostIds(variant())).toEqual(['rest']);
  expect((await findings())[0].text).toMatch(/"elite.json" overrides "rest", but its base "grunt.json" has no task/);
});

test('a new variant of a variant, in another folder, gives an id in the file that has the task', async () => {
  const { disk, tab, task, setSeconds } = await opened();
  await tab.create('bosses/boss.json', documentOf({ extends: '../elite.json' }));
  await tab.open('bosses/boss.json');
  giveId(tab, task('Look out').key);
  setSeconds('Look out', 9);
  expect(await tab.saveAll()).toBe(true);
  expect(disk.json('grunt.json').root.children[2].id).toBe('look-out');
  expect(disk.json('elite.json')).toEqual(header);
  expect(disk.json('bosses/boss.json').override).toEqual({ 'look-out': { params: { seconds: 9 } } });
});

test('unsaved overrides outlive a reload', async () => {
  const { tab, setSeconds } = await opened();
  setSeconds('swing', 2);
  expect((await tab.reload()).document.root.children[0].fields.params).toEqual({ seconds: 2 });
});

test('a missing base and a cycle are named, and a base that appears is taken up', async () => {
  const { disk, tab, task } = await opened({ extends: 'other.json' });
  expect(tab.current.inheritance.problem).toBe('There is no file "other.json".');
  disk.put('other.json', { ...header, extends: 'elite.json' });
  await tab.refresh();
  expect(tab.current.inheritance.problem).toMatch('elite.json → other.json → elite.json');
  disk.put('other.json', header);
  await tab.refresh();
  expect(task('swing')).toBeDefined();
});

test('a rename binds the old name for a subtree that is a variant, and inherits a use of it', () => {
  const variables = { pause: { initial: 1 } };
  const host = { ...own({ type: 'subtree', ref: 'elite.json' }), variables };
  const base = { ...own(wait('rest', { $var: 'pause' })), variables };
  const files = wholeFiles(new Map(Object.entries({ 'host.json': host, 'elite.json': header, 'grunt.json': base })));
  const renamed = renameShared(documentOf(host), 'pause', 'nap', { path: 'host.json', files });
  expect(renamed.root.fields.bind).toEqual({ pause: { $var: 'nap' } });
});
