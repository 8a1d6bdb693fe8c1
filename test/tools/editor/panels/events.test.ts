import { expect, it } from 'vitest';
import { loadTree, TaskRegistry } from '../../../../src/data';
import { branchOf, extract } from '../../../../src/tools/editor/document/branches';
import { dataOf } from '../../../../src/tools/editor/document/tree-document';
import { renameVariable, usesOf } from '../../../../src/tools/editor/document/variable-edits';
import { shapeOf } from '../../../../src/tools/editor/panels/shapes';
import { paletteOf } from '../../../../src/tools/server/editor/palette';
import { $, declared, open, sequence } from './support';

const idle = { type: 'idle' };
const where = { $expr: 'args[0] > used' };
const machine = (more) => ({
  type: 'states',
  params: { transitions: [{ to: 'idle', on: 'hit', ...more }] },
  children: [idle],
});

it.each([
  ["a transition's where", machine({ where })],
  ["a transition's store", machine({ store: $('used') })],
  ["a transition's list of stores", machine({ store: [null, $('used')] })],
  ['resume', { ...machine({}), params: { transitions: [], resume: $('used') } }],
  ["waitForEvent's where", { type: 'waitForEvent', params: { event: 'hit', where } }],
  ["waitForEvent's store", { type: 'waitForEvent', params: { event: 'hit', store: [$('used')] } }],
  ["catchError's store", { type: 'catchError', params: { store: $('used') }, children: [idle] }],
])('a variable in %s is counted as used, renamed, copied and extracted', (_, task) => {
  const document = open(declared('used', 'spare'), sequence(task));
  const [child] = document.root.children;
  expect([...usesOf(document)]).toEqual([['used', [child]]]);
  const renamed = JSON.stringify(dataOf(renameVariable(document, 'used', 'other')));
  expect(renamed).toBe(JSON.stringify(dataOf(document)).replaceAll('used', 'other'));
  for (const data of [dataOf(branchOf(document, child)), extract(document, child.key, 'a.json', 'b.json').data]) {
    expect(loadTree(data).source.variables.map(({ name }) => name)).toEqual(['used']);
  }
});

it.each([
  ['catchError', ['variable']],
  ['waitForEvent', ['list']],
])('the store of %s is offered only in the form that loads', (type, forms) => {
  const entry = paletteOf(new TaskRegistry()).tasks.find((task) => task.type === type);
  const document = open(undefined, { type });
  const param = entry.params.find(({ name }) => name === 'store');
  expect(shapeOf(param, entry, document.root, document).forms).toEqual(forms);
});
