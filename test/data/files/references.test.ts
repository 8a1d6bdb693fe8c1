import { expect, test, vi } from 'vitest';
import { TreeBuilder } from 'ticktree';
import { LoadError, loadTree, loadTreeAsync, saveTree } from 'ticktree/data';
import { testTree } from 'ticktree/testing';
import { fileOf, loadError } from './support';

const using = (...refs) => fileOf({ type: 'sequence', children: refs.map((ref) => ({ type: 'subtree', ref })) });
const idle = fileOf({ type: 'idle' });

test('a file is resolved and built once, however it is spelt, and is saved as its reference', () => {
  const files = { 'ai/parts/a.json': using('../rest.json'), 'ai/rest.json': idle };
  const resolve = vi.fn((_ref, _from, path) => JSON.stringify(files[path]));
  const data = using('parts/a.json', 'rest.json', './rest.json');
  const definition = loadTree(data, { file: 'ai/main.json', resolve });
  expect(resolve.mock.calls).toEqual([
    ['parts/a.json', 'ai/main.json', 'ai/parts/a.json'],
    ['../rest.json', 'ai/parts/a.json', 'ai/rest.json'],
  ]);
  const [, first, second] = definition.root.children;
  expect(first.options.definition).toBe(second.options.definition);
  expect(JSON.parse(saveTree(definition))).toEqual(data);
});

test('the resolver may be async, give a built tree, or name the file', async () => {
  const built = new TreeBuilder('B').idle().build();
  for (const resolve of [async () => idle, () => Promise.resolve(built), () => ({ file: 'b', content: idle })]) {
    for (const load of [loadTree, loadTreeAsync]) {
      expect(testTree(await load(using('a', 'c'), { resolve })).tick()).toBe('running');
    }
  }
});

test('a variable can hold another file', () => {
  const variables = { a: { initial: { $tree: 'rest' } }, b: { initial: { $tree: './rest' } } };
  const data = fileOf({ type: 'dynamicSubtree', params: { definition: { $var: 'a' } } }, { variables });
  const definition = loadTree(data, { resolve: () => idle });
  expect(testTree(definition).tick()).toBe('running');
  expect(JSON.parse(saveTree(definition))).toEqual(data);
});

test('a cycle is refused with its chain', () => {
  const files = { a: using('b'), b: using('c'), c: using('a'), 'ai/x': using('ai/x') };
  const resolve = (ref) => files[ref];
  expect(loadError(files.a, { file: 'a', resolve }).message).toBe('c: A tree cannot contain itself: a → b → c → a.');
  expect(loadError(using('ai/x'), { resolve }).message).toContain('cannot contain itself');
});

test('the problems of all files come together', async () => {
  const resolve = async (ref) => {
    if (ref === 'locked') throw new Error('No access.');
    return { broken: '{\n  oops', odd: 7 }[ref];
  };
  const error = await loadTree(using('broken', 'locked', 'lost', 'odd'), { resolve }).catch((error) => error);
  expect(error).toBeInstanceOf(LoadError);
  for (const part of ['broken:2:3', '"locked" could not be read: No access.', 'no file "lost"', 'content, not 7'])
    expect(error.message).toContain(part);
});

test('without a resolver, a reference is a mistake, or is kept', () => {
  expect(loadError(using('a')).message).toContain('give loadTree a "resolve" function');
  expect(JSON.parse(saveTree(loadTree(using('a'), { unknown: 'keep' })))).toEqual(using('a'));
});

test('files that double at each level, or never end, are refused', () => {
  const doubling = (ref) => (ref === '60' ? idle : using(`${+ref + 1}`, `${+ref + 1}`));
  expect(loadError(using('0'), { resolve: doubling }).message).toContain('over 100000 tasks');
  expect(loadError(using('0'), { resolve: (ref) => using(`${+ref + 1}`) }).message).toContain('over 500 levels');
});

test('a misspelt binding gets a warning', () => {
  const onWarning = vi.fn();
  const resolve = () => fileOf({ type: 'idle' }, { variables: { pause: {} } });
  loadTree(fileOf({ type: 'subtree', ref: 'a', bind: { puase: 1 } }), { resolve, onWarning });
  expect(onWarning.mock.calls[0][0].message).toContain('Did you mean "pause"?');
});
