import { Composite } from 'ticktree';
import { loadTree, TaskRegistry } from 'ticktree/data';
import { describe, expect, it } from 'vitest';
import { warningsOf } from '../../../src/debug/warnings/find-warnings';
import { paletteOf } from '../../../src/tools/server/editor/palette';
import { duplicate, extract } from '../../../src/tools/editor/document/branches';
import { followUp } from '../../../src/tools/editor/document/follow-up';
import { wrapAll } from '../../../src/tools/editor/document/group-edits';
import { inlineTreeOf, withInlineTree } from '../../../src/tools/editor/document/inline-trees';
import { retype } from '../../../src/tools/editor/document/retype';
import { insert, move, remove, unwrap } from '../../../src/tools/editor/document/shape-edits';
import { nameOf } from '../../../src/tools/editor/document/task-facts';
import { dataOf, documentOf, taskOf, tasksOf, withTaskFields } from '../../../src/tools/editor/document/tree-document';
import { renameVariable } from '../../../src/tools/editor/document/variable-edits';
import { viewOfDocument } from '../../../src/tools/editor/document/view-of-document';
import { simulate } from './simulate/support';
import { file, fn, task } from './simulate/tree-data';
import { guardFile } from './states-data';

const palette = paletteOf(new TaskRegistry());

/** Makes an edit as the page does. `ways` has each transition as `from>to`. */
function edited(edit, data = guardFile()) {
  const before = documentOf(data);
  const keyOf = (name) => tasksOf(before).find((each) => nameOf(each) === name).key;
  const after = dataOf(followUp(before, edit(before, keyOf), palette));
  const { children = [], params } = after.root;
  const ways = [params?.transitions]
    .flat()
    .map((each) => `${each?.from ?? '*'}>${each?.to}`)
    .join(' ');
  return { after, params, ways, names: children.map(({ name }) => name).join() };
}

const WAYS = '*>Flee Patrol>Fight Patrol>Fight Fight,Flee>Patrol Fight>Flee';

it.each([
  [
    'renaming',
    (d, key) => withTaskFields(d, key('Fight'), { name: 'Duel' }),
    'Patrol,Duel,Flee',
    WAYS.replaceAll('Fight', 'Duel'),
  ],
  ['deleting', (d, key) => remove(d, key('Fight')), 'Patrol,Flee', '*>Flee Flee>Patrol'],
  ['deleting the only source', (d, key) => remove(d, key('Patrol')), 'Fight,Flee', '*>Flee Fight>Flee'],
  ['duplicating', (d, key) => duplicate(d, palette, key('Fight')).document, 'Patrol,Fight,Fight 2,Flee', WAYS],
  [
    'pasting a namesake before',
    (d, key) => insert(d, taskOf(task('idle', 'Flee')), { at: 'before', key: key('Fight') }),
    'Patrol,Flee 2,Fight,Flee',
    WAYS,
  ],
  ['reordering', (d, key) => move(d, key('Flee'), { at: 'before', key: key('Fight') }), 'Patrol,Flee,Fight', WAYS],
  [
    'moving into another state',
    (d, key) => move(d, key('Flee'), { at: 'inside', key: key('Fight') }),
    'Patrol,Fight',
    'Patrol>Fight Patrol>Fight Fight>Patrol',
  ],
  [
    'wrapping',
    (d, key) => insert(d, taskOf({ type: 'inverter' }), { at: 'around', key: key('Fight') }),
    'Patrol,Fight,Flee',
    WAYS,
  ],
  [
    'wrapping two',
    (d, key) => wrapAll(d, palette, [key('Fight'), key('Flee')], taskOf({ type: 'selector' })).document,
    'Patrol,Fight',
    '*>Fight Patrol>Fight Patrol>Fight Fight>Patrol',
  ],
  ['unwrapping', (d, key) => unwrap(d, key('Patrol')), 'Walk,Fight,Flee', WAYS.replaceAll('Patrol', 'Walk')],
  ['changing the type', (d, key) => retype(d, palette, key('Fight'), { type: 'selector' }), 'Patrol,Fight,Flee', WAYS],
])('%s a state keeps the transitions in step', (_, edit, names, ways) => {
  const result = edited(edit);
  expect(result).toMatchObject({ names, ways });
  expect(loadTree(result.after, { unknown: 'keep' }).root.children).toHaveLength(names.split(',').length);
});

it('an extracted state keeps its name, also one that it had from its type', () => {
  const data = file(
    task('states', 'M', { params: { transitions: [{ to: 'idle' }] } }, fn('do', 'Go'), { type: 'idle' }),
  );
  const result = edited((d, key) => extract(d, key('idle'), 'tree.json', 'rest.json').document, data);
  expect(result).toMatchObject({ names: 'Go,idle', ways: '*>idle' });
});

it('a composite that becomes a machine gets a list, and names that differ', () => {
  const data = file(task('sequence', 'S', {}, { type: 'idle' }, { type: 'idle' }));
  const { after } = edited((d, key) => retype(d, palette, key('S'), { type: 'states' }), data);
  expect(loadTree(after).tasks.map(({ name }) => name)).toEqual(['S', 'idle', 'idle 2']);
});

describe('a state that is named by its subtree', () => {
  const machine = (state) =>
    file(task('states', 'M', { params: { transitions: [{ to: 'Combat' }] } }, fn('do', 'Go'), state));

  it('is found in another file, and keeps its name when that file is changed for another', () => {
    const data = machine({ type: 'subtree', ref: 'parts/fight.json' });
    expect(viewOfDocument(documentOf(data), palette).tasks[0].transitions).toEqual([{ to: 1 }]);
    const result = edited((d, key) => withTaskFields(d, key('parts/fight.json'), { ref: 'duel.json' }), data);
    expect(result).toMatchObject({ names: 'Go,Combat', ways: '*>Combat' });
  });

  it('is followed when its inline tree is renamed', () => {
    const before = documentOf(machine({ type: 'subtree', tree: { name: 'Combat', root: { type: 'idle' } } }));
    const { key } = before.root.children[1];
    const after = withInlineTree(
      before,
      [key],
      { ...inlineTreeOf(before, key), fields: { name: 'Duel' } },
      (old, next) => followUp(old, next, palette),
    );
    expect(dataOf(after).root.params.transitions).toEqual([{ to: 'Duel' }]);
  });
});

it("a user's own type named states is left alone", () => {
  const own = paletteOf(new TaskRegistry().add('states', class extends Composite {}));
  const before = documentOf(file(task('states', 'S', {}, { type: 'idle' })));
  const after = insert(before, taskOf({ type: 'idle' }), { at: 'inside', key: before.root.key });
  expect(followUp(before, after, own)).toBe(after);
});

it('the cases of a switch follow a renamed child', () => {
  const data = file(
    task('switch', 'S', { params: { cases: { 0: 'Dig', 1: 'Haul' } } }, fn('do', 'Dig'), fn('do', 'Haul')),
  );
  const { params } = edited((d, key) => withTaskFields(d, key('Dig'), { name: 'Mine' }), data);
  expect(params.cases).toEqual({ 0: 'Mine', 1: 'Haul' });
});

it('a renamed variable is followed into a transition', () => {
  expect(edited((d) => renameVariable(d, 'health', 'hp')).params.transitions[0].when[0]).toEqual({ $var: 'hp' });
});

it.each([[7], [[null, 3, [], { from: {}, to: 4, when: [] }]]])(
  'malformed transitions are shown and kept: %j',
  (transitions) => {
    const data = guardFile();
    data.root.params.transitions = transitions;
    expect(() => warningsOf(viewOfDocument(documentOf(data), palette))).not.toThrow();
    expect(edited((d, key) => remove(d, key('Flee')), data).params.transitions).toEqual(transitions);
  },
);

it('a simulation has a switch for each test function, and takes events, variables and times', async () => {
  const { simulator, tree, labels, step } = await simulate(guardFile());
  expect(labels).toContain('Brain: seesEnemy');
  expect([step(), step({ 'Brain: seesEnemy': true }), step({ 'Brain: seesEnemy': false })]).toEqual([
    ['Walk'],
    ['Chase'],
    ['Chase'],
  ]);
  simulator.advance(6);
  expect(step()).toEqual(['Walk']);
  tree.send('alarm');
  expect(step()).toEqual(['Chase']);
  tree.blackboard.set('health', 1);
  expect(step()).toEqual(['Flee']);
});

it('a simulation does not rename a state after its function', async () => {
  const state = { type: 'action', params: { run: { $fn: 'Rest' } } };
  const { step } = await simulate(
    file(task('states', 'M', { params: { transitions: [{ to: 'action', after: 0 }] } }, fn('action', 'Go'), state)),
  );
  expect(step()).toEqual(['Rest']);
});
