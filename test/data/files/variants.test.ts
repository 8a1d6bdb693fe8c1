import { describe, expect, test } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { formatProblem, loadTree, loadTreeAsync, saveTree } from 'ticktree/data';
import { fileOf, loadError, validate } from './support';

const wait = (id, seconds) => ({ type: 'wait', id, params: { seconds } });
const gruntWith = (rest = 1) =>
  fileOf(
    {
      type: 'sequence',
      id: 'all',
      children: [wait('swing', 5), wait('rest', rest), { type: 'idle', id: 'flee', name: 'Flee' }],
    },
    {
      name: 'Grunt',
      settings: { restartWhenComplete: true, group: 'enemies' },
      variables: { damage: { initial: 8, scope: 'global' }, hits: { initial: 0 } },
    },
  );
const grunt = gruntWith();
const variantOf = (base, rest = {}) => ({ format: 'ticktree', version: 1, name: 'Elite', extends: base, ...rest });
const lines = (data) => JSON.stringify(data, null, 2);
const within = (files, file = 'elite.json') => ({ file, resolve: (_ref, _from, path) => files[path] });
const load = (rest, base = grunt) => loadTree(variantOf('grunt.json', rest), within({ 'grunt.json': base }));
const errorsOf = (rest, base = grunt) =>
  loadError(lines(variantOf('grunt.json', rest)), within({ 'grunt.json': lines(base) })).problems.map(formatProblem);
const optionsOf = (definition, id) => definition.task(id).spec.options;

describe('a variant', () => {
  test('changes only what it names, and leaves the data of both files alone', () => {
    const own = {
      settings: { group: 'elites' },
      variables: { damage: { initial: 16 }, rage: { initial: 2 } },
      override: {
        swing: { params: { seconds: { $var: 'rage' } } },
        rest: { disabled: true },
        flee: { replace: { type: 'idle' } },
      },
    };
    const before = lines([grunt, own]);
    const elite = load(own);
    expect(lines([grunt, own])).toBe(before);
    expect(elite.name).toBe('Elite');
    expect(elite.settings).toMatchObject({ restartWhenComplete: true, group: 'elites' });
    expect(elite.variables.map(({ name, initial, scope }) => [name, initial, scope])).toEqual([
      ['damage', 16, 'global'],
      ['hits', 0, 'tree'],
      ['rage', 2, 'tree'],
    ]);
    expect(optionsOf(elite, 'swing').seconds.name).toBe('rage');
    expect(optionsOf(elite, 'rest')).toEqual({ id: 'rest', seconds: 1, disabled: true });
    expect(optionsOf(elite, 'flee')).toEqual({ id: 'flee' });
  });

  test('takes a value out with $undefined', () => {
    const unset = { $undefined: true };
    const elite = load(
      { settings: { group: unset }, override: { all: { params: { count: unset }, name: unset } } },
      { ...grunt, root: { type: 'repeat', id: 'all', name: 'Twice', params: { count: 2 }, children: [wait('a', 1)] } },
    );
    expect(elite.settings.group).toBe(loadTree(fileOf({ type: 'idle' })).settings.group);
    expect(optionsOf(elite, 'all')).toEqual({ id: 'all' });
  });

  test('leaves the id to the task that a replacement wraps', () => {
    const elite = load({ override: { swing: { replace: { type: 'sequence', children: [wait('swing', 2)] } } } });
    expect(optionsOf(elite, 'swing').seconds).toBe(2);
  });

  test('can be a base and a subtree, and each reference starts from its own file', async () => {
    const part = (name) => fileOf({ type: 'idle' }, { name });
    const use = (id, ref) => ({ type: 'subtree', id, ref });
    const files = {
      'base/grunt.json': fileOf(
        { type: 'sequence', children: [use('a', 'part.json'), use('b', 'part.json'), wait('swing', 5)] },
        { variables: { plan: { initial: { $tree: 'part.json' } } } },
      ),
      'base/part.json': part('Of the base'),
      'mid/part.json': part('Of the elite'),
      'mid/elite.json': variantOf('../base/grunt.json', { override: { b: { ref: 'part.json' } } }),
      'boss.json': variantOf('mid/elite.json', { override: { swing: { params: { seconds: 1 } } } }),
    };
    const asked = [];
    const resolve = async (_ref, _from, path) => (asked.push(path), files[path]);
    const host = await loadTreeAsync(fileOf(use('boss', 'boss.json')), { file: 'host.json', resolve });
    expect(asked.sort()).toEqual(Object.keys(files).sort());
    expect([host.task('boss/a').name, host.task('boss/b').name]).toEqual(['Of the base', 'Of the elite']);
    expect(optionsOf(host, 'boss/swing').seconds).toBe(1);

    // An edited one is no longer that variant, and is written whole.
    const whole = JSON.parse(saveTree(loadTree(files['boss.json'], within(files, 'boss.json')).remove('swing')));
    expect(whole.root.children.map(({ ref }) => ref)).toEqual(['base/part.json', 'mid/part.json']);
    expect(whole.variables.plan.initial).toEqual({ $tree: 'base/part.json' });
  });

  test('is saved as a variant, even where it repeats a value of its base', () => {
    const text = `{
  "format": "ticktree",
  "version": 1,
  "name": "Elite",
  "extends": "grunt.json",
  "override": {
    "swing": { "params": { "seconds": 5 } },
    "rest": { "params": { "seconds": { "$number": "Infinity" } } }
  }
}
`;
    const elite = loadTree(text.replace('{ "$number": "Infinity" }', '1e999'), within({ 'grunt.json': grunt }));
    expect(saveTree(elite)).toBe(text);
    expect(validate(JSON.parse(text)) || validate.errors).toBe(true);
    expect(saveTree(elite, { schema: 's.json' })).toBe(text.replace('{\n', '{\n  "$schema": "s.json",\n'));
  });

  test('gets an edit of its base by a swap and by a load, and keeps its state', () => {
    const own = { override: { swing: { params: { seconds: 2 } } } };
    const [before, after] = [load(own), load(own, gruntWith(10))];
    const manager = new BehaviorManager();
    const swapped = manager.spawn(before);
    swapped.blackboard.set('hits', 3);
    manager.update(0);
    manager.update(1.5);
    const loaded = manager.restore(swapped.snapshot(), after, undefined);
    manager.swap(before, after);
    for (const seconds of [1, 5]) manager.update(seconds);
    for (const tree of [swapped, loaded]) {
      expect([tree.statusOf('swing'), tree.statusOf('rest')]).toEqual(['success', 'running']);
      expect(tree.blackboard.get('hits')).toBe(3);
    }
  });
});

describe('mistakes', () => {
  test('an id that the base does not have names both files', () => {
    expect(errorsOf({ override: { swnig: {} } })).toEqual([
      'elite.json:7:5: "elite.json" overrides "swnig", but its base "grunt.json" has no task with that id. Did you mean "swing"?',
    ]);
  });

  test.each([
    [{ override: { swing: { params: { secnds: 1 } } } }, /^elite.json:9:9: Elite > sequence > wait: There is no param/],
    [{ override: { swing: { params: { seconds: 'x' } } } }, /^elite.json:7:14: Elite > sequence > wait: .*seconds/],
    [{ override: { swing: { seconds: 1 } } }, /^elite.json:8:7: .*Put it in "params"/],
    [{ override: { swing: { type: 'idle' } } }, /^elite.json:8:7: An override cannot change "type"/],
    [{ override: { swing: { replace: { type: 'idel' } } } }, /^elite.json:9:9: .*no task type "idel"/],
    [{ override: { swing: { replace: null } } }, /^elite.json:8:7: "replace" must be a task/],
    [{ override: { swing: { replace: { type: 'idle' }, name: 'A' } } }, /^elite.json:11:7: "replace" must be alone/],
    [{ override: { swing: {}, all: { replace: { type: 'idle' } } } }, /^elite.json:7:5: "swing" is below "all"/],
    [{ override: { swing: false } }, /^elite.json:7:5: The override of "swing" must be an object/],
    [{ override: { Flee: {} } }, /The task of that name has the id "flee"/],
    [{ override: { constructor: {} } }, /no task with that id/],
    [{ override: [] }, /^elite.json:6:3: "override" must be an object/],
    [{ variables: { damage: 16 } }, /^elite.json:7:5: .*must be an object/],
    [{ variables: { damage: { intial: 16 } } }, /^elite.json:8:7: .*Did you mean "initial"/],
    [{ overrides: {} }, /^elite.json:6:3: .*Did you mean "override"/],
    [{ root: { type: 'idle' } }, /^elite.json:6:3: A variant has no "root"/],
    [{ format: 'Ticktree' }, /^elite.json:2:3: .*"format" must be "ticktree", not "Ticktree"/],
    [{ name: undefined }, /^elite.json:1:1: .*"name" is missing/],
    [{ extends: 'none.json' }, /^elite.json:5:3: There is no file "none.json"/],
    [{ extends: ['grunt.json'] }, /^elite.json:5:3: "extends" must name one file/],
    [{ extends: undefined, override: {} }, /^elite.json:5:3: Only a variant has "override"/],
  ])('%j', (own, expected) => expect(errorsOf(own)).toEqual([expect.stringMatching(expected)]));

  test('one in the base is reported there, once', () => {
    expect(errorsOf({}, fileOf({ type: 'idel' }))).toEqual([expect.stringMatching(/^grunt.json:6:5: T > idel/)]);
  });

  test('a task of the base that the variant breaks is shown in the base, with the variant', () => {
    const base = fileOf({ type: 'inverter', children: [wait('a', 1), { ...wait('b', 1), disabled: true }] });
    expect(errorsOf({ override: { b: { disabled: false } } }, base)).toEqual([
      expect.stringMatching(/^grunt.json:5:11: Elite > inverter: In the variant "elite.json": /),
    ]);
  });

  test("the base's expressions read the variant's variables, and are checked against them", () => {
    const base = fileOf(wait('swing', { $expr: '16 / speed' }), { variables: { speed: { initial: 2 } } });
    const manager = new BehaviorManager();
    const tree = manager.spawn(load({ variables: { speed: { initial: 16 } } }, base));
    for (const seconds of [0, 1.5]) manager.update(seconds);
    expect(tree.statusOf('swing')).toBe('success');
    const column = lines(base).split('\n')[14].indexOf('speed') + 1;
    expect(errorsOf({ variables: { speed: { initial: 'fast' } } }, base)).toEqual([
      expect.stringMatching(`^grunt.json:15:${column}: Elite > wait: In the variant "elite.json": `),
    ]);
  });

  test('a variable keeps the limits of the base', () => {
    const base = { ...grunt, variables: { damage: { initial: 8, max: 10 } } };
    expect(errorsOf({ variables: { damage: { initial: 16 } } }, base)).toEqual([
      expect.stringMatching(/^elite.json:.*10/),
    ]);
  });

  test('a base in a code fence is told as such', () => {
    const files = { 'grunt.json': ['```json', lines(grunt), '```'].join('\n') };
    expect(loadError(variantOf('grunt.json'), within(files)).message).toMatch(/^grunt.json:1:1: .*code fence/);
  });

  test('a cycle is refused', () => {
    const files = { 'a.json': variantOf('b.json'), 'b.json': variantOf('a.json') };
    expect(loadError(files['a.json'], within(files, 'a.json')).message).toBe(
      'b.json: A tree cannot extend itself: a.json → b.json → a.json.',
    );
  });

  test('the content of the base is needed', () => {
    expect(loadError(variantOf('grunt.json'), { unknown: 'keep' }).message).toMatch(/give loadTree a "resolve"/);
    expect(loadError(variantOf('grunt.json'), { resolve: () => loadTree(grunt) }).message).toMatch(/not a built tree/);
  });

  test("warns of a variable that nothing uses, and repeats none of the base's warnings", () => {
    const warnings = [];
    loadTree(variantOf('grunt.json', { variables: { damge: { initial: 1 }, rage: { description: 'For the HUD' } } }), {
      ...within({ 'grunt.json': { ...grunt, root: { type: 'bellow', kind: 'action' } } }),
      unknown: 'keep',
      onWarning: (warning) => warnings.push(formatProblem(warning)),
    });
    expect(warnings).toEqual([
      expect.stringMatching(/^grunt.json: .*"bellow"/),
      expect.stringMatching(/^elite.json: The base has no variable "damge", .*Did you mean "damage"/),
    ]);
  });
});
