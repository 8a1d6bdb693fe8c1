import { expect, test } from 'vitest';
import { loadTree, TaskRegistry } from '../../../src/data';
import { paletteOf } from '../../../src/tools/server/editor/palette';
import * as group from '../../../src/tools/editor/document/group-edits';
import { dataOf, documentOf, taskOf, tasksOf } from '../../../src/tools/editor/document/tree-document';
import { file, task } from './simulate/tree-data';

const palette = paletteOf(new TaskRegistry());
const leaves = (names) => Array.from(names, (name) => task('idle', name));
const [a, e] = [task('sequence', 'a', {}, ...leaves('bcd')), task('inverter', 'e', {}, ...leaves('f'))];
const tree = documentOf(file(task('selector', 'r', {}, a, e, ...leaves('g'))));
const keys = (names, document = tree) =>
  Array.from(names, (name) => tasksOf(document).find(({ fields }) => fields.name === name).key);
const spot = (at, name, document = tree) => ({ at, key: keys(name, document)[0] });
const shapeOf = ({ fields, children }) =>
  fields.name + (children.length > 0 ? `(${children.map(shapeOf).join(' ')})` : '');
const wrap = (names, type) => group.wrapAll(tree, palette, keys(names), taskOf({ type, name: 'w' })).document;

test.each([
  ['gb', 'after', 'c', 'r(a(c b g d) e(f))'],
  ['db', 'inside', 'r', 'r(a(c) e(f) g b d)'],
  ['gfe', 'before', 'b', 'r(a(e(f) g b c d))'],
])('moving %s %s %s keeps the order of the tree', (names, at, target, shape) => {
  expect(shapeOf(group.moveAll(tree, palette, keys(names), spot(at, target)).root)).toBe(shape);
});

test.each([
  ['cd', 'earlier', 'r(a(c d b) e(f) g)'],
  ['bce', 'later', 'r(a(d b c) g e(f))'],
  ['bc', 'earlier', 'r(a(b c d) e(f) g)'],
  ['bd', 'out', 'r(a(c) b d e(f) g)'],
  ['eg', 'in', 'r(a(b c d e(f) g))'],
])('%s take a step %s', (names, step, shape) => {
  expect(shapeOf(group.stepAll(tree, palette, keys(names), step).root)).toBe(shape);
});

test('a composite wraps them together, and a decorator wraps each', () => {
  expect(shapeOf(wrap('db', 'selector').root)).toBe('r(a(w(b d) c) e(f) g)');
  expect(shapeOf(wrap('bg', 'inverter').root)).toBe('r(a(w(b) c d) e(f) w(g))');
});

test('what cannot be done for all is refused', () => {
  expect(() => wrap('bg', 'selector')).toThrow('same parent');
  expect(() => group.moveAll(tree, palette, keys('ga'), spot('after', 'b'))).toThrow('own branches');
  const emptied = group.removeAll(tree, keys('f'));
  expect(() => group.moveAll(emptied, palette, keys('bc'), spot('inside', 'e'))).toThrow('only one child');
});

test('deleting and disabling go by whole branches', () => {
  expect(shapeOf(group.removeAll(tree, keys('bag')).root)).toBe('r(e(f))');
  const disabled = group.disableAll(tree, keys('bag'), true);
  expect(tasksOf(disabled).flatMap(({ fields }) => (fields.disabled ? [fields.name] : []))).toEqual(['a', 'g']);
  expect(dataOf(group.disableAll(disabled, keys('bag'), false))).toEqual(dataOf(tree));
});

test('weights stay with the branches that are reordered, pasted or wrapped', () => {
  const lottery = documentOf(file(task('weightedSelector', 'r', { params: { weights: [7, 2, 1] } }, ...leaves('abc'))));
  const moved = group.moveAll(lottery, palette, keys('ab', lottery), spot('after', 'c', lottery));
  expect(moved.root.fields.params.weights).toEqual([1, 7, 2]);
  const bundle = documentOf(dataOf(group.bundleOf(lottery, keys('ab', lottery))));
  const pasted = group.graftAll(lottery, palette, bundle, spot('after', 'c', lottery));
  expect(pasted.root.fields.params.weights).toEqual([7, 2, 1, 7, 2]);
  const { root } = group.wrapAll(lottery, palette, keys('ab', lottery), taskOf({ type: 'weightedSelector' })).document;
  expect(root.fields.params.weights).toEqual([9, 1]);
  expect(root.children[0].fields.params.weights).toEqual([7, 2]);
});

test('a bundle is a tree file, and its branches are pasted with their variables and free ids', () => {
  const wait = task('wait', 'x', { id: 'x', params: { seconds: { $var: 'nap' } } });
  const variables = { nap: { initial: 2 } };
  const source = documentOf(file(task('sequence', 's', {}, wait, ...leaves('yz')), { variables }));
  const data = dataOf(group.bundleOf(source, keys('zx', source)));
  expect(loadTree(data).tasks).toHaveLength(3);
  expect([documentOf(data), source].map(group.isBundle)).toEqual([true, false]);
  const pasted = group.graftAll(tree, palette, documentOf(data), spot('after', 'b'));
  expect(shapeOf(pasted.root)).toBe('r(a(b x z c d) e(f) g)');
  expect(pasted.fields.variables).toEqual(variables);
  const twice = group.graftAll(source, palette, documentOf(data), spot('inside', 's', source));
  expect(twice.root.children.flatMap(({ fields }) => fields.id ?? [])).toEqual(['x', 'x-2']);
});
