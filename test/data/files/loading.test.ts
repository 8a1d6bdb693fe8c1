import { describe, expect, test } from 'vitest';
import { LoadError, loadTree, saveTree } from 'ticktree/data';
import { testTree } from 'ticktree/testing';
import { randomFrom } from '../../model/random';
import { fileOf, loadError, validate } from './support';

const idle = { type: 'idle' };

test('all problems come at once, each with its place and the near name', () => {
  const text = `{ "format": "ticktree", "version": 1, "name": "T",
"settings": { "restartWhenCompleet": true },
"variables": { "health": { "initial": 1 } },
"root": { "type": "sequnce", "children": [
  { "type": "wait", "params": { "seconds": -1 } },
  { "type": "wait", "params": { "seconds": { "$var": "helth" } }, "coment": "" },
  { "type": "repeat", "count": 2, "children": [{ "type": "idle", "id": "a", "id": "b" }] },
  { "type": "do", "params": { "run": "bark" } },
  { "type": "do", "params": { "run": { "$fn": "bark" } } }
] } }`;
  const { problems, message } = loadError(text, { file: 't.json' });
  expect(problems.map(({ line }) => line)).toEqual([2, 4, 5, 6, 6, 7, 7, 8, 9]);
  expect(message).toContain('t.json:4:11: T > sequnce: There is no task type "sequnce". Did you mean "sequence"?');
  for (const part of ['"restartWhenComplete"?', '"health"?', '"comment"?', 'Put it in "params"', '{ "$fn": "bark" }'])
    expect(message).toContain(part);
});

test.each([
  [{ ...fileOf(idle), version: 2, novelty: 1 }, /^This file has version 2 .* Update ticktree\.$/],
  [{ ...fileOf(idle), version: '1' }, '"version" must be 1, not "1"'],
  [[], 'not a ticktree file'],
  [fileOf(undefined), '"root" is missing'],
  [fileOf({}), '"type" is missing'],
  [fileOf(idle, { variables: { health: 100 } }), 'such as { "initial": 0 }'],
  [fileOf(idle, { variables: { a: { scope: 'squad' } } }), '"scope" must be one of'],
  [fileOf({ type: 'inverter', child: idle }), 'Use "children"'],
  [fileOf({ type: 'sequence', children: idle }), '"children" must be an array'],
  [fileOf({ type: 'subtree' }), 'either "ref"'],
  [fileOf({ ...idle, bind: {} }), 'no field "bind"'],
  [fileOf({ type: 'log', params: { message: { $vra: 'a' } } }), 'write "$$vra"'],
  [fileOf({ type: 'log', params: { message: { $event: 'a', b: 1 } } }), 'must be alone'],
])('the loader and the schema both refuse %j', (data, message) => {
  expect(loadError(data).message).toMatch(message);
  expect(validate(data)).toBe(false);
});

test('a messy file gives the same tree as a clean one', () => {
  const clean = saveTree(loadTree(fileOf({ type: 'sequence', name: '見張り', children: [idle] })));
  const messy = `\ufeff// A sentry\n${clean.replace('"idle" }', '"idle", /* for ever */ },')}`.replaceAll('\n', '\r\n');
  for (const input of [messy, Buffer.from(messy), Buffer.from(messy, 'utf16le')])
    expect(saveTree(loadTree(input))).toBe(clean);
});

test.each(['__proto__', 'constructor', 'toString'])('%s is just a name', (name) => {
  const set = { type: 'setVariable', id: name, params: { variable: { $var: name }, value: { [name]: 1 } } };
  const data = fileOf(set, { name, variables: { [name]: {} } });
  const definition = loadTree(JSON.stringify(data));
  const { tick, blackboard } = testTree(definition);
  tick();
  expect(Object.entries(blackboard.get(name))).toEqual([[name, 1]]);
  expect(JSON.stringify(JSON.parse(saveTree(definition)))).toBe(JSON.stringify(data));
  expect(loadError(fileOf({ type: name })).message).toContain(`no task type "${name}"`);
  expect(loadError(fileOf({ ...idle, params: { [name]: 1 } })).message).toContain(`no param "${name}"`);
});

describe('without the code', () => {
  const params = { agent: 1, name: 2, ['__proto__']: 3, onUpdate: 4, pick: { $fn: 'nearest' } };
  const data = fileOf({
    type: 'pack',
    abort: 'self',
    children: [
      { type: 'howl', params },
      { type: 'Patrol', kind: 'conditional' },
    ],
  });

  test('unknown names are kept, told of, and saved as they were', () => {
    const warnings = [];
    const definition = loadTree(data, { unknown: 'keep', onWarning: ({ message }) => warnings.push(message) });
    expect(warnings.map((message) => message.split('"')[1])).toEqual(['pack', 'howl', 'nearest', 'Patrol']);
    expect(definition.tasks.map(({ kind }) => kind)).toEqual(['composite', 'action', 'conditional']);
    expect(JSON.stringify(JSON.parse(saveTree(definition)))).toBe(JSON.stringify(data));
  });

  test.each([
    [data.root, 'task type "pack"'],
    [data.root.children[0], 'task type "howl"'],
    [{ type: 'do', params: { run: { $fn: 'bark' } } }, 'function "bark"'],
  ])('a placeholder throws when it is run', (root, what) => {
    const definition = loadTree(fileOf(root), { unknown: 'keep' });
    expect(() => testTree(definition).tick()).toThrow(`The ${what} is only a placeholder`);
  });

  test('a near miss of a built-in is still a mistake', () => {
    const { message } = loadError(fileOf({ type: 'sequnce', children: [idle] }), { unknown: 'keep' });
    expect(message).toContain('Did you mean "sequence"?');
  });
});

describe('limits', () => {
  const wide = (count) =>
    fileOf({ type: 'parallel', children: Array.from({ length: count - 1 }, () => ({ ...idle })) });
  const nest = (levels, wrap, task = idle) => fileOf(Array.from({ length: levels - 1 }).reduce(wrap, task));
  const inChildren = (task) => ({ type: 'sequence', children: [task] });
  const inTree = (root) => ({ type: 'subtree', tree: { name: 'S', root } });

  test.each([
    ['100,000 tasks', () => wide(100_000)],
    ['500 levels', () => nest(500, inChildren)],
    ['500 levels of subtrees', () => nest(500, inTree)],
    ['both at once', () => nest(499, inChildren, wide(99_500).root)],
  ])(
    '%s load, run and save',
    (_, make) => {
      const data = JSON.stringify(make());
      const definition = loadTree(data);
      expect(testTree(definition).tick()).toBe('running');
      const text = saveTree(definition);
      expect(text.length).toBeLessThan(16 * 2 ** 20);
      expect(JSON.stringify(JSON.parse(text)) === data).toBe(true);
    },
    60_000,
  );

  test('one more is refused', () => {
    expect(loadError(wide(100_001)).message).toContain('over 100000 tasks');
    for (const wrap of [inChildren, inTree]) expect(loadError(nest(501, wrap)).message).toContain('over 500 levels');
  }, 60_000);
});

test('a damaged file gives a LoadError, or else a tree that saves to a stable, valid file', () => {
  const inner = { name: 'S', variables: { b: {} }, root: { type: 'log', params: { message: { $var: 'b' } } } };
  const children = [
    { type: 'subtree', tree: inner, bind: { b: { $var: 'a' } } },
    { type: 'subtree', ref: 'other' },
    { type: 'dynamicSubtree', params: { definition: { $var: 'plan' } }, bind: { b: 1 } },
    { type: 'interrupt', id: 'i', children: [{ type: 'triggerInterrupt', params: { target: 'i' } }] },
    { type: 'own', kind: 'guard', params: { x: [{ $fn: 'f' }] }, layout: { x: 1 }, children: [idle] },
    { type: 'sendEvent', priority: 1, params: { event: { $event: 'e' }, args: [{ $number: 'NaN' }] } },
  ];
  const variables = { a: { initial: 1, scope: 'global' }, plan: { initial: { $tree: inner } } };
  const sound = JSON.stringify(
    fileOf(
      { type: 'weightedSelector', params: { weights: [1, 1, 1, 1, 1, 1] }, children },
      { settings: { group: 1 }, variables },
    ),
  );
  const spots = (value) =>
    typeof value === 'object' && value ? Object.keys(value).flatMap((key) => [[value, key], ...spots(value[key])]) : [];
  const { pick, chance } = randomFrom(1);
  let loaded = 0;
  for (let round = 0; round < Number(process.env.SEEDS ?? 1500); round++) {
    const data = JSON.parse(sound);
    do {
      const [[holder, key], [donor, other]] = [pick(spots(data)), pick(spots(data))];
      const value = chance(0.6)
        ? donor[other]
        : pick([null, '', -1, [], {}, true, { $undefined: true }, { $var: 'a' }, { $fn: 'f' }]);
      holder[chance(0.8) || Array.isArray(holder) ? key : other] = structuredClone(value);
    } while (chance(0.3));
    const options = { unknown: chance(0.8) ? 'keep' : 'error' };
    let definition;
    try {
      definition = loadTree(JSON.stringify(data), options);
    } catch (error) {
      expect(error, JSON.stringify(data)).toBeInstanceOf(LoadError);
      continue;
    }
    const text = saveTree(definition);
    expect(saveTree(loadTree(text, options))).toBe(text);
    expect(validate(JSON.parse(text)), text).toBe(true);
    loaded++;
  }
  expect(loaded).toBeGreaterThan(0);
}, 120_000);
