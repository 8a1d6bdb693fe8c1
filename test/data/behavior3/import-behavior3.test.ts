import { existsSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Action, BehaviorManager, Decorator, param, TreeBuilder } from 'ticktree';
import { importBehavior3, loadTree, saveTree } from 'ticktree/data';
import { node, problemsOf, treeOf } from './files';

function statuses(definition, agent, ticks) {
  const manager = new BehaviorManager();
  const tree = manager.spawn(definition, agent);
  return Array.from({ length: ticks }, () => (manager.update(0.1), tree.status));
}
const messagesOf = (file, options = {}) =>
  problemsOf(() => importBehavior3(file, options))
    .map(({ message }) => message)
    .join('\n');
function warningsOf(file) {
  const warnings = [];
  importBehavior3(file, { onWarning: ({ message }) => warnings.push(message) });
  return warnings.join('\n');
}
const project = () => ({
  selectedTree: 'main',
  trees: [
    treeOf(node('Failer'), { id: 'sub', title: 'Sub' }),
    treeOf(node('Priority', {}, node('sub'), node('sub'), node('Succeeder')), { id: 'main', title: 'Main' }),
  ],
});

describe('projects', () => {
  test('takes the selected tree of a project or .b3 file, with its subtrees', () => {
    for (const file of [project(), { name: 'P', data: project() }]) {
      const definition = importBehavior3(JSON.stringify(file));
      expect(definition.tasks.map(({ name }) => name).join()).toBe(
        'activeSelector,Sub,behavior3.failer,Sub,behavior3.failer,behavior3.succeeder',
      );
      expect(statuses(loadTree(saveTree(definition)), {}, 1)).toEqual(['success']);
    }
  });

  test('chooses a tree by id or title', () => {
    expect(['sub', 'Sub'].map((tree) => importBehavior3(project(), { tree }).name)).toEqual(['Sub', 'Sub']);
    expect(messagesOf(project(), { tree: 'Mainn' })).toContain('Did you mean "Main"?');
  });

  test('turns a custom action into a subtree', () => {
    const file = project();
    file.trees[1] = treeOf(node('RunTree', { tree: 'Sub' }), { id: 'main' });
    expect(statuses(importBehavior3(file, { subtree: (_, { tree }) => tree }), {}, 1)).toEqual(['failure']);
    const RunTree = new TreeBuilder('Idle').idle().build();
    expect(statuses(importBehavior3(file, { tasks: { RunTree } }), {}, 1)).toEqual(['running']);
  });
});

describe('custom nodes', () => {
  test('a class gets properties as params of their own type', () => {
    const seen = [];
    class Claim extends Action {
      ticks = param(1);
      forever = param(false);
      target = param('');
      onUpdate() {
        seen.push(this.ticks.value, this.forever.value, this.target.value);
        return true;
      }
    }
    const file = treeOf({
      ...node('Claim', { target: '7' }),
      parameters: { ticks: '10', forever: 'true', target: 'old' },
    });
    statuses(importBehavior3(file, { tasks: { Claim } }), {}, 1);
    expect(seen).toEqual([10, true, '7']);
  });

  test('a function overrides a built-in', () => {
    const Wait = (agent, { time }) => agent.time === time;
    expect(statuses(importBehavior3(treeOf(node('Wait', { time: 5 })), { tasks: { Wait } }), { time: 5 }, 1)).toEqual([
      'success',
    ]);
  });

  test('a decorator needs a class', () => {
    const file = treeOf(node('Pass', {}, node('Failer')), { custom_nodes: [{ name: 'Pass', category: 'decorator' }] });
    expect(messagesOf(file)).toContain('needs a class');
    expect(statuses(importBehavior3(file, { tasks: { Pass: class extends Decorator {} } }), {}, 1)).toEqual([
      'failure',
    ]);
  });

  test.each(['missing', 'constructor', 'toString', '__proto__'])('%s is no method of a plain agent', (name) => {
    expect(() => statuses(importBehavior3(treeOf(node(name))), {}, 1)).toThrow('has no method');
  });

  test('ERROR and other answers halt the tree', () => {
    const definition = importBehavior3(treeOf(node('act')));
    expect(() => statuses(definition, { act: () => 4 }, 1)).toThrow('returned ERROR');
    expect(() => statuses(definition, { act() {} }, 1)).toThrow('returned undefined');
    expect(() => statuses(importBehavior3(treeOf(node('Error'))), {}, 1)).toThrow('Error node');
  });
});

test('a Limiter limits, and a loop takes a lap in each tick', () => {
  const run = (name, maxLoop) => statuses(importBehavior3(treeOf(node(name, { maxLoop }, node('Succeeder')))), {}, 3);
  expect(run('Limiter', '2')).toEqual(['success', 'success', 'failure']);
  expect(run('Repeater', 3)).toEqual(['running', 'running', 'success']);
  for (const endless of ['1e999', 0, -1, ''])
    expect(run('Repeater', endless)).toEqual(['running', 'running', 'running']);
});

test('keeps titles, comments, ids, positions and properties through a file', () => {
  const wait = {
    ...node('Wait', { milliseconds: 5 }),
    title: '待つ <milliseconds>ms',
    description: 'Why',
    display: { x: 1, y: 2 },
  };
  const text = saveTree(importBehavior3(treeOf(wait, { properties: { speed: 2 } })));
  const { root, variables } = loadTree(text);
  expect(root).toMatchObject({ options: { name: '待つ 5ms', comment: 'Why', id: 'n0' }, layout: { x: 1, y: 2 } });
  expect(variables).toMatchObject([{ name: 'speed', initial: 2 }]);
  expect(saveTree(loadTree(text))).toBe(text);
});

test('warns of what it leaves out or guesses', () => {
  const file = treeOf({ ...node('Wait', { timer: 2 }), titel: 'x' });
  file.nodes.stray = { name: 'Unknown' };
  expect(warningsOf(file)).toMatch(
    /Did you mean "title"[^]*"timer" is read as milliseconds[^]*"stray".* not connected/,
  );
  expect(warningsOf(project())).toBe('');
});

describe('bad files', () => {
  test('reports every problem, with its line', () => {
    const file = treeOf(node('Sequnce', {}, node('Wait', { milliseconds: '1,5' }), node('MaxTime', {}, node('act'))));
    const problems = problemsOf(() => importBehavior3(JSON.stringify(file, null, 1), { file: 'a.json' }));
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('Did you mean "Sequence"?'),
      expect.stringContaining('must be a number'),
      expect.stringContaining('needs the property "maxTime"'),
    ]);
    expect(problems[0]).toMatchObject({ file: 'a.json', line: 5 });
  });

  test.each([
    [{ root: null, nodes: {} }, 'has no root'],
    [{ root: 'constructor', nodes: {} }, 'no node "constructor"'],
    [{ root: 'a', nodes: { a: { name: 'Inverter', child: 'a' } } }, 'contains itself'],
    [{ root: 'a', nodes: { a: { name: 'Sequence', children: ['b', 'b'] }, b: { name: 'Failer' } } }, 'connected twice'],
    [{ trees: [treeOf(node('b'), { id: 'a' }), treeOf(node('a'), { id: 'b' })] }, 'contains itself'],
    [treeOf(node('4bf826b4-f03a-4e10-8866-93473f4ab31a')), 'Export the whole project'],
    [treeOf(node('act', {}, node('act'))), 'cannot have children'],
    [{ trees: [] }, 'no tree'],
    [[], 'not a file of behavior3editor'],
  ])('refuses case %#', (file, message) => {
    expect(messagesOf(file)).toContain(message);
  });

  test('takes 500 levels and 100,000 tasks, and no more', () => {
    const deep = (levels) =>
      treeOf(Array.from({ length: levels - 1 }).reduce((child) => node('Inverter', {}, child), node('Failer')));
    expect(statuses(importBehavior3(deep(500)), {}, 1)).toEqual(['success']);
    expect(messagesOf(deep(501))).toContain('500 levels');
    const wide = (size) => treeOf({ name: 'Sequence', children: Array(size - 1).fill(node('Failer')) });
    expect(importBehavior3(wide(100_000)).tasks).toHaveLength(100_000);
    const doubling = Array.from({ length: 60 }, (_, at) =>
      treeOf(at < 59 ? node('Sequence', {}, node(`t${at + 1}`), node(`t${at + 1}`)) : node('Failer'), { id: `t${at}` }),
    );
    expect(messagesOf({ trees: doubling })).toContain('over 100000 tasks');
  }, 30_000);

  test('throws nothing but LoadError for damaged files', () => {
    const slots = (value) =>
      typeof value === 'object' && value
        ? Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])])
        : [];
    const junk = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom('n0', 'n1', 'main', 'Wait', 'Limiter', '__proto__', { toString: 1 }),
    );
    const survives = (edits) => {
      const file = project();
      const all = slots(file);
      for (const [at, value] of edits) all[at % all.length][0][all[at % all.length][1]] = value;
      for (const { line } of problemsOf(() => importBehavior3(JSON.stringify(file)))) expect(line ?? 1).toBe(1);
    };
    fc.assert(fc.property(fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 3 }), survives), {
      seed: 5,
      numRuns: 2000,
    });
  });
});

const shared = new URL('../../../../shared/trees/behavior3/', import.meta.url);
test.skipIf(!existsSync(shared))('real files import, save, load and run', () => {
  for (const name of readdirSync(shared)) {
    const text = saveTree(importBehavior3(readFileSync(new URL(name, shared))));
    expect(saveTree(loadTree(text))).toBe(text);
    expect(statuses(loadTree(text), new Proxy({}, { get: () => () => 1 }), 20)).not.toContain('inactive');
  }
});
