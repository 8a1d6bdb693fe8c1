import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { paletteOf } from '../../../src/tools/server/editor/palette';
import { importMdsl, loadTree, saveTree, TaskRegistry } from '../../../src/data';
import { viewOf } from '../../../src/debug/view/tree-view';
import { branchOf, duplicate, extract, extractRefusalOf, graft } from '../../../src/tools/editor/document/branches';
import { insert, lineOf, move, remove, replace, unwrap } from '../../../src/tools/editor/document/shape-edits';
import { inlineTreeOf, withInlineTree } from '../../../src/tools/editor/document/inline-trees';
import { rebase } from '../../../src/tools/editor/document/refs';
import { withTaskMember } from '../../../src/tools/editor/document/field-edits';
import { droppedSettings, retype, retyped } from '../../../src/tools/editor/document/retype';
import {
  noteOnSpot,
  refusalOf,
  roomIn,
  spotAtStep,
  spotNear,
  unwrapRefusalOf,
} from '../../../src/tools/editor/document/spots';
import { dataOf, dataOfTask, documentOf, taskOf, tasksOf } from '../../../src/tools/editor/document/tree-document';
import { viewOfDocument } from '../../../src/tools/editor/document/view-of-document';
import { History } from '../../../src/tools/editor/files/history';
import { itemsOf, search } from '../../../src/tools/editor/palette/items';
import { Conditional } from '../../../src';

class IsNight extends Conditional {
  onUpdate() {
    return true;
  }
}
const registry = new TaskRegistry().add({ IsNight, isHungry: () => true, eat: () => {} });
const palette = paletteOf(registry);

const leaf = (name, fields = {}) => ({ type: 'idle', name, ...fields });
const parent = (type, name, children, fields = {}) => ({ type, name, ...fields, children });
const fileOf = (root, fields = {}) => documentOf({ format: 'ticktree', version: 1, name: 'T', ...fields, root });
const named = (document, name) => tasksOf(document).find(({ fields }) => fields.name === name);
const spot = (document, at, name) => ({ at, key: named(document, name).key });
const shapeOf = ({ fields, children }) =>
  fields.name + (children.length > 0 ? `(${children.map(shapeOf).join(' ')})` : '');

const tree = fileOf(
  parent('selector', 'root', [parent('sequence', 'a', [leaf('b'), leaf('c')]), parent('inverter', 'd', [leaf('e')])]),
);

describe('the shape', () => {
  test.each([
    ['b', 'after', 'c', 'root(a(c b) d(e))'],
    ['e', 'before', 'b', 'root(a(e b c) d)'],
    ['d', 'inside', 'a', 'root(a(b c d(e)))'],
    ['a', 'inside', 'b', 'root(a(b c) d(e))'],
    ['root', 'after', 'e', 'root(a(b c) d(e))'],
    ['b', 'after', 'root', 'root(a(b c) d(e))'],
  ])('moving %s %s %s', (name, at, target, shape) => {
    expect(shapeOf(move(tree, named(tree, name).key, spot(tree, at, target)).root)).toBe(shape);
  });

  test('a move to where the task is makes no step of the history', () => {
    expect(move(tree, named(tree, 'b').key, spot(tree, 'before', 'c'))).toBe(tree);
  });

  test.each([
    ['b', 'inside', 'c', '"c" takes no children.'],
    ['b', 'after', 'e', '"d" takes only one child.'],
    ['a', 'after', 'b', '"a" cannot go into its own branch.'],
    ['b', 'before', 'root', 'A tree has one root.'],
  ])('%s cannot go %s %s', (name, at, target, reason) => {
    expect(refusalOf(tree, palette, named(tree, name), spot(tree, at, target))).toContain(reason);
  });

  test('a new task goes into a parent with room, or else after the nearest task that can have a sibling', () => {
    const near = (name) => spotNear(tree, palette, named(tree, name)?.key);
    expect(near('a')).toEqual(spot(tree, 'inside', 'a'));
    expect(near('b')).toEqual(spot(tree, 'after', 'b'));
    expect(near('e')).toEqual(spot(tree, 'after', 'd'));
    const note = (name) => noteOnSpot(tree, named(tree, name).key, near(name));
    expect(['a', 'b', 'e'].map(note)).toEqual([
      undefined,
      undefined,
      '"d" has no room, so this went outside it, after "d".',
    ]);
    expect(near('nothing')).toEqual(spot(tree, 'inside', 'root'));
    expect(spotAtStep(tree, palette, named(tree, 'd').key, 'in')).toEqual(spot(tree, 'inside', 'a'));
    expect(spotAtStep(tree, palette, named(tree, 'b').key, 'earlier')).toBeUndefined();
  });

  test('weights and priorities stay with their branches', () => {
    const children = [leaf('a', { priority: 7 }), leaf('b'), leaf('c')];
    let document = fileOf(parent('weightedSelector', 'root', children, { params: { weights: [5, 0, 3] } }));
    document = move(document, named(document, 'a').key, spot(document, 'after', 'c'));
    document = insert(document, taskOf({ type: 'inverter', name: 'w' }), spot(document, 'around', 'a'));
    document = insert(document, taskOf(leaf('n')), spot(document, 'before', 'b'));
    document = remove(document, named(document, 'c').key);
    expect(shapeOf(document.root)).toBe('root(n b w(a))');
    expect(document.root.fields.params).toEqual({ weights: [1, 0, 5] });
    expect(['w', 'a'].map((name) => named(document, name).fields.priority)).toEqual([7, undefined]);
    expect(named(unwrap(document, named(document, 'w').key), 'a').fields.priority).toBe(7);
  });

  test('another type keeps what still applies', () => {
    const old = taskOf({ type: 'selector', name: 'n', id: 'i', abort: 'self', children: [leaf('a')] });
    expect(dataOfTask(retyped(old, { type: 'sequence' }, palette))).toEqual({ ...dataOfTask(old), type: 'sequence' });
    expect(dataOfTask(retyped(old, { type: 'parallel' }, palette))).not.toHaveProperty('abort');
    const call = taskOf({ type: 'do', name: 'eat', params: { run: { $fn: 'eat' } } });
    expect(dataOfTask(retyped(call, { type: 'action' }, palette))).toEqual({ ...call.fields, type: 'action' });
    expect(dataOfTask(retyped(call, { type: 'idle' }, palette))).toEqual({ type: 'idle' });
  });
});

describe('an edit keeps its meaning', () => {
  const keyOf = (document, name) => named(document, name).key;
  const drawing = (name, weights, children) => parent('weightedSelector', name, children, { params: { weights } });
  const weights = (document, name) => named(document, name).fields.params.weights;
  const dice = fileOf(
    parent('sequence', 'root', [
      drawing('one', [7, { $var: 'odds' }, 1], [leaf('a'), leaf('b'), leaf('c')]),
      drawing('two', [8, 2], [drawing('inner', [3, 1], [leaf('d'), leaf('e')]), leaf('f')]),
      parent('weightedSelector', 'even', [leaf('g')]),
    ]),
    { variables: { odds: { initial: 2 } } },
  );

  test('the copy of an only child stays under its guard', () => {
    const document = fileOf(parent('selector', 'root', [parent('IsNight', 'g', [leaf('a')], { abort: 'self' })]));
    const result = duplicate(document, palette, keyOf(document, 'a'));
    expect(dataOfTask(named(result.document, 'g')).children).toEqual([
      { type: 'sequence', children: [leaf('a'), leaf('a')] },
    ]);
    expect(result.isWrapped).toBe(true);
    expect(() => duplicate(document, palette, document.root.key)).toThrow('A tree has one root');
  });

  test('a weight goes with a duplicate, a move and a paste, and not into an extracted file', () => {
    const odds = { $var: 'odds' };
    expect(weights(duplicate(dice, palette, keyOf(dice, 'a')).document, 'one')).toEqual([7, 7, odds, 1]);
    const moved = move(dice, keyOf(dice, 'a'), spot(dice, 'before', 'f'));
    expect([weights(moved, 'one'), weights(moved, 'two')]).toEqual([
      [odds, 1],
      [8, 7, 2],
    ]);
    expect(weights(move(dice, keyOf(dice, 'a'), spot(dice, 'after', 'g')), 'even')).toEqual([1, 7]);
    const other = fileOf(drawing('root', [5], [leaf('x')]));
    const copied = dataOf(branchOf(dice, named(dice, 'b')));
    expect(loadTree(copied).name).toBe('b');
    const pasted = graft(other, palette, documentOf(copied), spot(other, 'inside', 'root'));
    expect([weights(pasted, 'root'), pasted.fields.variables]).toEqual([[5, odds], dice.fields.variables]);
    const { document, data } = extract(dice, keyOf(dice, 'a'), 'a.json', 'b.json');
    expect([weights(document, 'one')[0], data.layout]).toEqual([7, undefined]);
  });

  test('unwrapped children divide the weight, and stay disabled', () => {
    expect(weights(unwrap(dice, keyOf(dice, 'inner')), 'two')).toEqual([6, 2, 2]);
    const off = fileOf(
      parent('selector', 'root', [parent('sequence', 's', [leaf('a'), leaf('b')], { disabled: true })]),
    );
    expect(unwrap(off, keyOf(off, 's')).root.children.map(({ fields }) => fields.disabled)).toEqual([true, true]);
  });

  test('another type keeps an inline tree, or is refused', () => {
    const inner = { name: 'inner', variables: { nap: { initial: 2 } }, root: leaf('a') };
    const change = (fields, more = {}) => {
      const document = fileOf({ type: 'subtree', name: 's', tree: inner, ...more });
      return dataOf(retype(document, palette, document.root.key, fields));
    };
    expect(change({ type: 'inverter' })).toMatchObject({
      variables: inner.variables,
      root: parent('inverter', 's', [leaf('a')]),
    });
    expect(change({ type: 'subtree' }, { bind: { nap: 1 } }).root).toMatchObject({ tree: inner, bind: { nap: 1 } });
    expect(() => change({ type: 'idle' })).toThrow('holds an inline tree, which that type would drop');
    expect(() => change({ type: 'subtree', ref: 'x.json' })).toThrow('would drop');
    expect(() => change({ type: 'inverter' }, { bind: { nap: 1 } })).toThrow('bindings');
    const one = named(dice, 'one');
    expect(droppedSettings(one, retyped(one, { type: 'selector' }, palette))).toEqual(['weights']);
  });

  test('a name that was made from the params follows them', () => {
    const imported = (text) => JSON.parse(saveTree(importMdsl(`root { ${text} }`))).root;
    const nameAfter = (root, param, ...values) => {
      const document = fileOf(root);
      const set = (before, value) => withTaskMember(before, document.root.key, 'params', param, value);
      return values.reduce(set, document).root.fields.name;
    };
    expect(nameAfter(imported('wait [4000]'), 'duration', undefined, 1, 100)).toBe('wait [100]');
    expect(nameAfter(imported('action [Say, $mood]'), 'call', undefined, 'Shout')).toBe('Shout($mood)');
    expect(nameAfter({ ...imported('wait [4000]'), name: 'Nap' }, 'duration', 100)).toBe('Nap');
    expect(nameAfter({ type: 'do', name: 'eat', params: { run: { $fn: 'eat' } } }, 'run', { $fn: 'nap' })).toBe('nap');
  });

  test.each([{ abort: 'self' }, { negate: true }])('a guard with %o that loses its child is told so', (options) => {
    const document = fileOf(parent('IsNight', 'g', [leaf('a')], options));
    expect(() => loadTree(dataOf(remove(document, keyOf(document, 'a'))), { registry })).toThrow('It has no child.');
  });
});

describe('the palette', () => {
  const items = itemsOf(palette, ['a/me.json', 'b/other.json'], 'a/me.json');
  const titles = (query) => search(items, query).map(({ title, note }) => `${title} ${note ?? ''}`.trim());

  test('has the user’s own first, and the importers’ last', () => {
    expect(titles('').slice(0, 4)).toEqual(['IsNight', 'isHungry condition', 'eat do', 'sequence']);
    expect(titles('wait')[0]).toBe('wait');
    expect(titles('wait').at(-1)).toMatch(/^(mdsl|b3|behavior3)\./);
    expect(titles('eat act')[0]).toBe('eat action');
    expect(search(items, '.json').map(({ fields }) => fields)).toEqual([{ type: 'subtree', ref: '../b/other.json' }]);
  });

  test('makes tasks as saveTree writes them', () => {
    const [night, eat] = ['IsNight', 'eat'].map((query) => taskOf(search(items, query)[0].fields));
    const guarding = insert({ ...tree, root: night }, eat, { at: 'inside', key: night.key });
    for (const document of [guarding, remove(guarding, eat.key)]) {
      expect(JSON.parse(saveTree(loadTree(dataOf(document), { registry }), { registry }))).toEqual(dataOf(document));
    }
  });
});

describe('branches', () => {
  const alarm = parent('parallel', 'alarm', [
    parent('interrupt', 'stop', [{ type: 'wait', params: { seconds: { $var: 'nap' } } }], { id: 'stop' }),
    { type: 'triggerInterrupt', name: 'trigger', params: { target: 'stop' } },
  ]);
  const variables = { nap: { initial: 2, scope: 'global' }, unused: {} };
  const document = fileOf(parent('sequence', 'root', [alarm, leaf('x', { id: 'stop-2' })]), { variables });
  const copyOf = (name) => documentOf(dataOf(branchOf(document, named(document, name))));
  const targets = (result) => tasksOf(result).flatMap(({ fields }) => fields.params?.target ?? []);

  test('a copy has new ids, and its references follow only those that it brought', () => {
    const whole = graft(document, palette, copyOf('alarm'), spot(document, 'inside', 'root'));
    expect(targets(whole)).toEqual(['stop', 'stop-3']);
    expect(loadTree(dataOf(whole)).tasks.map(({ id }) => id)).toContain('stop-3');
    expect(targets(graft(document, palette, copyOf('trigger'), spot(document, 'inside', 'root')))).toEqual([
      'stop',
      'stop',
    ]);
  });

  test('a copy brings the variables that it uses, and overwrites none', () => {
    const into = (other) => graft(other, palette, copyOf('alarm'), { at: 'root' }).fields.variables;
    expect(into(fileOf(undefined))).toEqual({ nap: variables.nap });
    expect(into(fileOf(undefined, { variables: { nap: { initial: 9 } } }))).toEqual({ nap: { initial: 9 } });
  });

  test('an extracted branch loads as the same tasks', () => {
    const { document: outer, data } = extract(document, named(document, 'alarm').key, 'a.json', 'parts/b.json');
    const loaded = loadTree(dataOf(outer), { resolve: (ref) => ({ 'parts/b.json': data })[ref] });
    expect(loaded.tasks.map(({ name }) => name).join()).toBe('root,alarm,alarm,stop,wait,trigger,x');
    expect(data.variables).toEqual({ nap: variables.nap });
  });

  test('a reference may cross into a file neither way', () => {
    const refusal = (name) => extractRefusalOf(document, palette, named(document, name).key);
    expect(refusal('alarm')).toBeUndefined();
    for (const name of ['stop', 'trigger']) expect(refusal(name)).toContain('"trigger" refers to "stop"');
  });

  test('references to files keep their meaning in another folder', () => {
    const refs = (ref, value) => ({ root: { type: 'subtree', ref, bind: { plan: { $tree: value }, ref: 'text' } } });
    expect(rebase(refs('x.json', 'b/y.json'), 'a.json', 'b/c.json')).toEqual(refs('../x.json', 'y.json'));
    expect(rebase(refs('/x.json', '../../y.json'), 'b/c.json', '')).toEqual(refs('/x.json', '../y.json'));
  });

  test('an edit in a nested inline tree reaches the file, and keeps the keys', () => {
    const inline = (root) => ({ type: 'subtree', tree: { name: 'inner', root } });
    const outer = fileOf(inline(inline(leaf('old'))));
    const keys = [outer.root.key, inlineTreeOf(outer, outer.root.key).root.key];
    const inner = { fields: { name: 'inner' }, root: taskOf(leaf('new')) };
    const next = withInlineTree(outer, keys, inner);
    expect(dataOf(next).root).toEqual(inline(inline(leaf('new'))));
    expect(keys.reduce(inlineTreeOf, next)).toBe(inner);
  });
});

describe('the view', () => {
  test('is that of the loaded tree', () => {
    const off = parent('inverter', 'off', [leaf('b', { disabled: true })]);
    const document = fileOf(parent('selector', 'root', [parent('IsNight', 'g', [leaf('a')], { abort: 'both' }), off]));
    const facts = ({ tasks }) =>
      tasks.map((task) => ['name', 'kind', 'parent', 'children', 'enabled', 'abort'].map((key) => task[key]));
    expect(facts(viewOfDocument(document, palette))).toEqual(facts(viewOf(loadTree(dataOf(document), { registry }))));
  });

  test('is made of text whatever the fields hold', () => {
    const names = ['type', 'kind', 'name', 'comment', 'abort', 'params', 'ref', 'tree', 'disabled'];
    const junk = fc.dictionary(
      fc.constantFrom(...names),
      fc.oneof(fc.jsonValue(), fc.constantFrom('subtree', '__proto__')),
    );
    const check = (fields) => {
      const [{ name, type, params, comment = '' }] = viewOfDocument(fileOf(fields), palette).tasks;
      for (const text of [name, type, comment, ...params.flat()]) expect(text).toBeTypeOf('string');
    };
    fc.assert(fc.property(junk, check), { seed: 7, numRuns: 300 });
  });
});

test('random edits never lose or duplicate a task, and undo restores each version', () => {
  const TYPES = ['sequence', 'weightedSelector', 'inverter', 'chance', 'idle', 'simpleParallel'];
  const step = fc.record({
    edit: fc.constantFrom('add', 'add', 'move', 'move', 'move', 'copy', 'unwrap', 'remove', 'retype'),
    at: fc.constantFrom('before', 'after', 'inside', 'around'),
    type: fc.constantFrom(...TYPES),
    places: fc.tuple(fc.nat(), fc.nat()),
  });
  const keysOf = (root) => tasksOf({ fields: {}, root }).map(({ key }) => key);
  const made = new Map();

  /** The next document, with the keys that it should gain and lose. Nothing, if the editor would refuse. */
  function apply(document, { edit, at, type, places }) {
    const tasks = tasksOf(document);
    const [task, target] = places.map((place) => tasks[place % tasks.length]);
    const where = task ? { at, key: target.key } : { at: 'root' };
    const fits = (load) => refusalOf(document, palette, load, where) === undefined;
    if (edit === 'add' || !task) {
      const added = taskOf({ type, params: type === 'weightedSelector' ? { weights: [] } : undefined });
      return fits(added) && [insert(document, added, where), [added.key], []];
    }
    if (edit === 'move') return fits(task) && [move(document, task.key, where), [], []];
    if (edit === 'remove') return [remove(document, task.key), [], keysOf(task)];
    if (edit === 'unwrap')
      return !unwrapRefusalOf(document, palette, task.key) && [unwrap(document, task.key), [], [task.key]];
    if (edit === 'retype') return [replace(document, task.key, [retyped(task, { type: 'selector' }, palette)]), [], []];
    const copy = documentOf(dataOf(branchOf(document, task)));
    return fits(copy.root) && [graft(document, palette, copy, where), keysOf(copy.root), []];
  }

  const check = (steps) => {
    const history = new History(fileOf(dataOfTask(tree.root)));
    const versions = [];
    for (const one of steps) {
      const before = history.now;
      const text = JSON.stringify(dataOf(before));
      const [after = before, gained, lost] = apply(before, one) || [];
      if (after === before) continue;
      made.set(one.edit, (made.get(one.edit) ?? 0) + 1);
      const expected = [...keysOf(before.root).filter((key) => !lost.includes(key)), ...gained];
      expect(keysOf(after.root).sort()).toEqual(expected.sort());
      for (const task of tasksOf(after)) {
        expect(roomIn(task, palette)).toBeGreaterThanOrEqual(0);
        expect((task.fields.params?.weights ?? task.children).length).toBe(task.children.length);
        expect(lineOf(after, task.key).at(-1)).toBe(task);
      }
      versions.push(text);
      history.push(after, one.edit);
    }
    for (const text of versions.reverse()) {
      history.undo();
      expect(JSON.stringify(dataOf(history.now))).toBe(text);
    }
  };
  fc.assert(fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), check), { seed: 7, numRuns: 120 });
  expect(made.size).toBe(6);
  expect(Math.min(...made.values())).toBeGreaterThan(50);
});
