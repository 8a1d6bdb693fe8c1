import { expect, test } from 'vitest';
import { BehaviorManager, Decorator, param } from 'ticktree';
import { Sequence } from 'ticktree/core';
import { importBehavior3, TaskRegistry } from 'ticktree/data';
import { openTree } from '../../../src/data/open-tree';
import { ticktree, write } from './support';

const fileOf = (top, rest = {}) => ({
  title: 'Fork',
  root: 'a',
  nodes: { a: top, ...((top.child ?? top.children) && { b: { name: 'Succeeder' } }) },
  ...rest,
});

async function convert(file) {
  const { out, err, code } = await ticktree('convert', write('fork.json', file));
  expect(code, err).toBe(0);
  // What it wrote must open again.
  expect((await ticktree('convert', write('converted.json', out))).out).toBe(out);
  return { root: JSON.parse(out).root, err };
}

test.each([
  ['sequence', { children: ['b'] }, 'sequence', 'success'],
  ['select', { children: ['b'] }, 'selector', 'success'],
  ['Selector', { children: ['b'] }, 'selector', 'success'],
  ['negate', { child: 'b' }, 'inverter', 'failure'],
  ['inverter', { children: ['b'] }, 'inverter', 'failure'],
  ['always_fail', { child: 'b' }, 'returnFailure', 'failure'],
  ['AlwaysSucceed', { child: 'b' }, 'returnSuccess', 'success'],
])('%s is taken for the usual task, with a warning, and runs', async (name, links, type, status) => {
  const file = fileOf({ name, ...links });
  const { root, err } = await convert(file);
  expect([root.type, root.kind]).toEqual([type, undefined]);
  expect(err).toContain(`taken for ticktree's "${type}"`);
  const manager = new BehaviorManager();
  const tree = manager.spawn((await openTree(file)).definition, {}, { restartWhenComplete: false });
  manager.update(1);
  expect(tree.status).toBe(status);
});

test.each(['repeat_n', 'repeat_until_fail', 'repeater', 'repeat', 'RepeatN', 'Repeat', 'Sequence2', 'sequence'])(
  '%s is kept as a placeholder with its properties',
  async (name) => {
    const { root, err } = await convert(fileOf({ name, child: 'b', properties: { n: '{{laps}}' } }));
    expect(root).toMatchObject({ type: name, kind: 'decorator', params: { n: '{{laps}}' } });
    expect(err).toContain('taken for a decorator of your own');
  },
);

test('a node that the file lists as its own is never guessed', async () => {
  const custom_nodes = [{ name: 'sequence', category: 'flow' }];
  const { root } = await convert(fileOf({ name: 'sequence', children: ['b'] }, { custom_nodes }));
  expect(root).toMatchObject({ type: 'sequence', kind: 'composite' });
});

test.each([
  ['Repeater', { child: 'b' }, { maxLoop: '2 * level' }, 'decorator'],
  ['RepeatUntilSuccess', { child: 'b' }, { maxLoop: '{{tries}}' }, 'decorator'],
  ['Limiter', { child: 'b' }, { maxLoop: '$uses' }, 'decorator'],
  ['MaxTime', { child: 'b' }, { maxTime: '60*1000' }, 'decorator'],
  ['Wait', {}, { time: 'rand(1, 3)' }, 'action'],
])('%s with a formula is kept as a placeholder', async (name, links, properties, kind) => {
  const file = fileOf({ name, ...links, properties });
  const { root, err } = await convert(file);
  expect(root).toMatchObject({ type: name, kind });
  expect(root.params).toEqual(properties);
  expect(err).toContain('kept as a placeholder');
  expect(() => importBehavior3(file)).toThrow('must be a number');
  await expect(openTree(file, { unknown: 'error' })).rejects.toThrow('must be a number');
});

test.each([
  [{ name: 'Wait', properties: { milliseconds: '1,5' } }, 'must be a number'],
  [{ name: 'RepeatUntilSucess', child: 'b' }, 'Did you mean "RepeatUntilSuccess"'],
  [{ name: 'Repeator', child: 'b' }, 'Did you mean "Repeater"'],
])('a slip stays an error', async (top, message) => {
  await expect(openTree(fileOf(top))).rejects.toThrow(message);
});

test("the game's class comes before a guess or a placeholder", async () => {
  class Laps extends Decorator {
    maxLoop = param('');
  }
  const registry = new TaskRegistry().add('Repeater', Laps).add('negate', Laps);
  for (const top of [{ name: 'Repeater', properties: { maxLoop: '2 * level' } }, { name: 'negate' }]) {
    const { definition } = await openTree(fileOf({ ...top, child: 'b' }), { registry, unknown: 'error' });
    expect(definition.root.taskClass).toBe(Laps);
  }
});

test('importBehavior3 guesses nothing, and takes a built-in class', () => {
  const file = fileOf({ name: 'sequence', children: ['b'] });
  expect(() => importBehavior3(file)).toThrow('There is no node type "sequence"');
  expect(importBehavior3(file, { tasks: { sequence: Sequence } }).root.taskClass).toBe(Sequence);
});

test('a Wait with a range, which one fork writes as "0, 1000", is kept as a placeholder', async () => {
  const nodes = { a: { name: 'Wait', properties: { milliseconds: '0, 1000' } } };
  const { out, err, code } = await ticktree('convert', write('range.json', { title: 'Range', root: 'a', nodes }));
  expect(code).toBe(0);
  expect(err).toContain('is kept as a placeholder');
  expect(JSON.parse(out).root).toMatchObject({ type: 'Wait', params: { milliseconds: '0, 1000' } });
});
