import { expect, it } from 'vitest';
import { Action, bind, param, TreeBuilder, variable } from 'ticktree';
import { loadTree, TaskRegistry } from 'ticktree/data';
import { toOutline } from 'ticktree/debug';

class Chop extends Action {
  have = param.required();
  label = param('');
  amount = 3;
  onUpdate = () => true;
}
const registry = new TaskRegistry().add({ chop: Chop, build: () => true });
const file = (root) => ({ format: 'ticktree', version: 1, name: 'T', variables: { stock: {} }, root });

function warningsOf(root) {
  const warnings = [];
  loadTree(file(root), { registry, unknown: 'keep', onWarning: ({ message }) => warnings.push(message) });
  return warnings;
}

it("warns of a variable's name given as text, unless the param takes text", () => {
  expect(warningsOf({ type: 'chop', params: { have: 'stock', label: 'stock' } })).toEqual([
    expect.stringContaining('"have" is the text "stock", not that variable. Write { "$var": "stock" }'),
  ]);
  expect(warningsOf({ type: 'log', params: { message: 'stock' } })).toEqual([]);
});

it('refuses text as a place', () => {
  expect(() => loadTree(file({ type: 'moveTo', params: { target: 'stock' } }))).toThrow('"target" must be a point');
});

it('suggests a near name for what it keeps as a placeholder', () => {
  expect(warningsOf({ type: 'chopp' })[0]).toContain('Did you mean "chop"?');
  expect(warningsOf({ type: 'do', params: { run: { $fn: 'biuld' } } })[0]).toContain('Did you mean "build"?');
});

it("tells a file's name from its content", () => {
  expect(() => loadTree('trees/worker.json')).toThrow('pass its content');
});

it('says that a plain field needs param() to be set', () => {
  expect(() => new TreeBuilder('T').action(Chop, { have: 1, amount: 4 }).build()).toThrow('declare it with param()');
});

it('shows what a subtree is bound to', () => {
  const inner = new TreeBuilder('GoTo').idle().build();
  const outer = new TreeBuilder('T').subtree(inner, { bind: [bind(variable('to', null), { x: 0, y: 5 })] }).build();
  expect(toOutline(outer)).toContain('bind=[to={x: 0, y: 5}]');
});
