import { describe, expect, test } from 'vitest';
import { Action, BehaviorManager, param, variable } from 'ticktree';
import { importMdsl, saveTree, TaskRegistry } from 'ticktree/data';
import { viewOf } from '../../../src/debug/view/tree-view';
import { compileFile } from '../../../src/tools/compile/compile-file';
import { folder, write } from '../cli/support';
import { bothWays, fileOf, runModule } from './support';

const idle = { type: 'idle' };

const taskOfType = (type) =>
  class extends Action {
    static meta = { type };
    value = param(undefined, { type: 'any' });
    onUpdate() {
      this.agent.push(this.value.value);
      return true;
    }
  };

function run(definition, prepare = (_manager) => {}) {
  const log = [];
  const manager = new BehaviorManager({ onError: (error) => log.push(error.message) });
  prepare(manager);
  manager.spawn(definition, log);
  manager.update(1);
  return log;
}

const TEXTS = [
  ...[
    "'",
    '"',
    '`',
    '${x}',
    '*/',
    '</script>',
    '<!--',
    '\u2028',
    '\n',
    '\r',
    '\\',
    "\\'",
    '\0',
    '\ud800',
    '\ufeff',
    '😀',
  ],
  ...'__proto__ constructor toString default class await eval undefined NaN Math 1st $ tasks variables events'.split(
    ' ',
  ),
  ...'definition ownTasks at agent context held tree bind event Sequence Variables Tasks'.split(' '),
];

test.each(TEXTS)('%j stays text', async (text) => {
  const names = (value) => Object.fromEntries([[text.replace(/^\$/, '$$$$'), value]]);
  const variables = Object.fromEntries([[text, { initial: text, description: text, choices: [text] }]]);
  const say = (value) => ({ type: text, kind: 'action', name: text, comment: text, params: { value } });
  const quoted = `"${text.replace(/[^a-z]/gi, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
  const inner = { name: text, variables, root: { ...say({ $var: text }), id: text } };
  const children = [
    say(names(text)),
    say({ $event: text }),
    say({ $fn: text }),
    say({ $expr: quoted }),
    { type: 'subtree', tree: inner },
    { type: 'subtree', tree: inner, bind: Object.fromEntries([[text, { $var: text }]]) },
  ];
  const registry = new TaskRegistry().add(text, taskOfType(text)).add(text, () => 1);
  const file = fileOf({ type: 'sequence', children }, { name: text, variables, settings: { description: text } });
  for (const language of ['js', 'ts']) {
    const { loaded, compiled, code, ...keys } = await bothWays(file, { registry }, { language });
    expect(saveTree(compiled, { registry })).toBe(saveTree(loaded));
    expect(run(compiled)).toEqual(run(loaded));
    expect([Object.keys(keys.variables), keys.variables[text].initial]).toEqual([[text], text]);
    if (language === 'js') expect(code).not.toMatch(/<\/script|<!--|[\u2028\r\0\ufeff]/);
  }
});

test('numbers that JSON lacks, and decorators with disabled children, are kept', async () => {
  const value = [{ $number: '-0' }, { $number: 'NaN' }, { $number: '-Infinity' }, { $undefined: true }, null, 1e21];
  const off = { type: 'inverter', disabled: true, children: [idle] };
  const guarded = {
    type: 'guard',
    params: { run: { $expr: 'true' } },
    children: [{ type: 'say', params: { value } }, off],
  };
  const root = { type: 'sequence', children: [{ type: 'returnSuccess', children: [off, guarded, off] }, idle] };
  const { loaded, compiled } = await bothWays(fileOf(root), { Say: taskOfType('say') });
  expect(viewOf(compiled)).toEqual(viewOf(loaded));
  expect(run(compiled)).toEqual([[-0, NaN, -Infinity, undefined, null, 1e21]]);
});

test('a tree that is very wide or very deep compiles', async () => {
  let deep = idle;
  for (let level = 0; level < 490; level++) deep = { type: 'inverter', children: [deep] };
  const { loaded, compiled } = await bothWays(
    fileOf({ type: 'sequence', children: [...Array(12_000).fill(idle), deep] }),
  );
  const shape = ({ tasks }) => tasks.map(({ name, parent }) => `${name} ${parent?.index}`).join();
  expect(shape(compiled)).toBe(shape(loaded));
});

test('variants, subtrees and trees in values are resolved, and no path reaches the module', async () => {
  const say = (value) => ({ type: 'say', id: 'say', params: { value } });
  const part = write('parts/part.json', fileOf(say({ $var: 'word' }), { variables: { word: { initial: 'part' } } }));
  const children = [
    say('base'),
    { type: 'subtree', ref: 'part.json', bind: { word: 'bound', other: 1 } },
    { type: 'subtree', ref: 'part.json' },
    { type: 'dynamicSubtree', params: { definition: { $var: 'plan' } } },
  ];
  const variables = { plan: { initial: { $tree: 'part.json' } }, list: { initial: { $fn: 'makeList' } } };
  const base = write('parts/base.json', fileOf({ type: 'sequence', children }, { variables }));
  const variant = { ...fileOf(undefined), extends: 'parts/base.json', override: { say: { params: { value: 'own' } } } };
  const tasks = { Say: taskOfType('say'), makeList: () => [7] };
  for (const isEarly of [false, true]) {
    const { loaded, compiled, code, variables } = await bothWays(variant, tasks, { isEarly });
    expect([run(compiled), run(loaded)]).toEqual(Array(2).fill(['own', 'bound', 'part', 'part']));
    expect(new BehaviorManager().spawn(compiled, []).blackboard.get(variables.list)).toEqual([7]);
    expect(code).not.toContain(folder);
  }
  const path = write('tree.json', variant);
  const { files } = await compileFile(path, { language: 'js', keysOnly: true });
  expect(files).toEqual([path, base, part]);
});

describe("a file's mistakes that show only in a run", () => {
  test('a variable that states no scope, beside a global', async () => {
    const root = { type: 'wait', params: { seconds: { $var: 'alarm' } } };
    const prepare = (manager) => manager.globals.set(variable('alarm', 0, { scope: 'global' }), 1);
    const [unstated, stated] = [{}, { scope: 'tree' }].map((scope) =>
      fileOf(root, { variables: { alarm: { initial: 5, ...scope } } }),
    );
    const { loaded, compiled } = await bothWays(unstated);
    expect(run(compiled, prepare)).toEqual(run(loaded, prepare));
    expect(run(compiled, prepare)[0]).toContain('states no scope');
    expect(run((await bothWays(stated)).compiled, prepare)).toEqual([]);
  });

  test('a write out of range', async () => {
    const root = { type: 'setVariable', params: { variable: { $var: 'n' }, value: { $expr: 'n + 9' } } };
    const { loaded, compiled } = await bothWays(fileOf(root, { variables: { n: { initial: 0, max: 3 } } }));
    expect(run(compiled)).toEqual(run(loaded));
    expect(run(compiled)[0]).toContain('3 or less');
  });
});

test('a task that the tasks module no longer has is named', async () => {
  const { code } = await bothWays(fileOf({ type: 'say' }), { Say: taskOfType('say') });
  expect(() => run(runModule(code, {}).default)).toThrow(/lacks a task .*There is no "say".* compile the tree again/);
});

test("the inspector shows a transition's function by its name in the file, also if a minifier has renamed it", async () => {
  const children = ['A', 'B'].map((name) => ({ ...idle, name }));
  const root = { type: 'states', params: { transitions: [{ to: 'B', when: { $fn: 'isHurt' } }] }, children };
  const { loaded, code } = await bothWays(fileOf(root), { isHurt: () => true });
  expect(viewOf(runModule(code, { isHurt: function a() {} }).default)).toEqual(viewOf(loaded));
});

test('a module of another version says so', async () => {
  const { code } = await bothWays(fileOf(idle));
  expect(() => runModule(code.replace('requireFormat(1,', 'requireFormat(0,'))).toThrow(
    'tree.json was compiled by an incompatible version of ticktree. Compile it again.',
  );
});

test('keys alone need no tasks, and never give a wrong initial value', async () => {
  const variables = { list: { initial: { $fn: 'makeList' }, scope: 'global' }, n: { initial: 2 } };
  const file = fileOf({ type: 'say', params: { value: { $var: 'n' } } }, { variables });
  const { compiled } = await bothWays(file, { Say: taskOfType('say'), makeList: () => [7] });
  const { code } = await compileFile(write('tree.json', file), { language: 'js', keysOnly: true });
  const keys = runModule(code).variables;
  expect(() => new BehaviorManager().globals.get(keys.list)).toThrow('a module of keys alone lacks');
  const { blackboard } = new BehaviorManager().spawn(compiled, []);
  expect([blackboard.get(keys.list), blackboard.get(keys.n)]).toEqual([[7], 2]);
});

test.each([
  [fileOf({ type: 'burrow' }), /tree\.json:1:\d+: .*no task type "burrow".*export its class from your tasks module/],
  [fileOf({ type: 'do', params: { run: { $fn: 'eat' } } }), /"eat" is not registered. Export it from your tasks/],
  [
    fileOf({ type: 'compare', params: { left: 'n', operator: '==', right: 1 } }, { variables: { n: { initial: 0 } } }),
    /compares the text "n"/,
  ],
  [fileOf({ type: 'subtree', ref: 'nowhere.json' }), /"nowhere.json" could not be read/],
  ['root { wait [100] }', /Only ticktree files can be compiled, and this is mdsl. Load it with importMdsl/],
  ['', /The file is empty/],
])('%j is refused', async (content, message) => {
  await expect(bothWays(content)).rejects.toThrow(message);
});

test('the tasks of imported trees are refused, with their place', async () => {
  const text = saveTree(importMdsl('root { wait [100] }'));
  await expect(bothWays(text)).rejects.toThrow(
    /tree\.json.* > .*imported from MDSL or behavior3, and cannot be compiled/,
  );
});
