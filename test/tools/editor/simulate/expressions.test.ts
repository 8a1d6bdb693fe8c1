import { expect, it } from 'vitest';
import { $, file, sequence, tree } from '../panels/support';
import { simulate } from './support';

const expr = (text) => ({ $expr: text });
const test = (text) => ({ type: 'condition', params: { run: expr(text) } });
const act = (name) => ({ type: 'action', name, params: { run: { $fn: name } } });
const valuesOf = (simulator) => simulator.expressionValues().map(({ value, problem }) => value ?? problem);

it('runs an expression, with an input for what it reads of the game', async () => {
  const fight = sequence(test('agent.hp / most < 0.3 and not world.isNight and canSee(agent)'), act('flee'));
  const root = { type: 'selector', children: [{ ...fight, abort: 'lowerPriority' }, act('patrol')] };
  const { labels, step, simulator } = await simulate(file({ most: { initial: 100 } }, root));
  expect(labels).toEqual(['agent.hp', 'world.isNight', 'canSee()', 'flee', 'patrol']);
  expect(step({ 'agent.hp': 80, 'canSee()': true })).toEqual(['patrol']);
  expect(valuesOf(simulator)).toEqual(['false']);
  expect(step({ 'agent.hp': 20 })).toEqual(['flee']);
  expect(valuesOf(simulator)).toEqual(['true']);
});

it.each([
  ['agent.a / agent.b > 0', { 'agent.a': 1, 'agent.b': 1 }, 'true'],
  ['agent.mood == "angry"', { 'agent.mood': '' }, 'false'],
  ['agent.target != null', { 'agent.target': null }, 'false'],
  ['agent.target and agent.target.hp < 5', { 'agent.target: is set': true, 'agent.target.hp': 1 }, 'true'],
  ['distance(agent, world.base)', { 'agent.x': 1, 'agent.y': 1, 'world.base.x': 1, 'world.base.y': 1 }, '0'],
  ['world.posts[agent.post] ?? world.posts.length', { 'world.posts': [], 'agent.post': 1 }, '0'],
  ['nearest().hp + agent.slots[0]', { 'nearest().hp': 1, 'agent.slots[0]': 1 }, '2'],
])('gives %s inputs that fit', async (text, expected, value) => {
  const { simulator } = await simulate(file(undefined, test(text)));
  expect(Object.fromEntries(simulator.inputs.map((input) => [input.label, input.value]))).toEqual(expected);
  expect(valuesOf(simulator)).toEqual([value]);
});

it('keeps the expressions of transitions, scores and picks real', async () => {
  const pick = {
    type: 'pickBest',
    params: { candidates: [1, 5, 3], score: expr('0 - abs(candidate - agent.wish)'), store: $('best') },
  };
  const utility = (name, params) => ({ type: 'utility', params, children: [act(name)] });
  const choose = {
    type: 'utilitySelector',
    name: 'Choose',
    children: [
      utility('eat', { run: expr('agent.hunger') }),
      utility('rest', { considerations: [{ input: expr('best / 10') }] }),
    ],
  };
  const transitions = [{ from: 'Pick', to: 'Choose', when: expr('best == 3') }];
  const root = {
    type: 'states',
    params: { transitions },
    children: [{ ...sequence(pick, act('look')), name: 'Pick' }, choose],
  };
  const { labels, step } = await simulate(file({ best: {} }, root));
  expect(labels).toEqual(['agent.wish', 'agent.hunger', 'look', 'eat', 'rest']);
  expect(step({ 'agent.wish': 3, 'agent.hunger': 0.2 })).toEqual(['rest']);
  expect(step({ 'agent.hunger': 0.4 })).toEqual(['eat']);
});

it('shows the value of each use of a subtree, and why one has none', async () => {
  const use = (damage) => ({ type: 'subtree', bind: { damage }, tree: tree({ damage: {} }, test('damage * 2')) });
  const skipped = { type: 'idle', disabled: true };
  const { simulator } = await simulate(file(undefined, sequence(skipped, use(2), use(8), use('16'))));
  expect(valuesOf(simulator)).toEqual(['4', '16', expect.stringContaining('takes numbers')]);
});

it("gives a bound constant the control of the subtree's variable", async () => {
  const inner = tree({ damage: { min: 1, max: 20 } }, test('damage > 1'));
  const { simulator, step } = await simulate(file(undefined, { type: 'subtree', bind: { damage: 16 }, tree: inner }));
  step();
  expect(simulator.tree.variables()).toMatchObject([{ value: 16, stated: { min: 1, max: 20 } }]);
});

it('keeps what a variable states, also for one that a factory makes', async () => {
  const variables = { ammo: { initial: { $fn: 'load' }, type: 'count', max: 6, description: 'Shots left.' } };
  const { simulator } = await simulate(file(variables, test('ammo > 0')));
  expect(simulator.tree.variables()[0].stated).toMatchObject({ type: 'count', max: 6, description: 'Shots left.' });
  expect(() => simulator.tree.set('ammo', 7)).toThrow('ammo');
  simulator.tree.set('ammo', 6);
  expect(valuesOf(simulator)).toEqual(['true']);
});

it.each([
  [{ type: 'compare', params: { left: 'hp', operator: '<', right: 30 } }, 'hp'],
  [{ type: 'compare', params: { left: { $fn: 'health' }, operator: '<', right: 30 } }, 'function'],
  [{ type: 'subtree', bind: { damage: '16' }, tree: tree({ damage: { initial: 8 } }, act('swing')) }, '"16"'],
  [{ type: 'subtree', bind: { damge: 16 }, tree: tree({ damage: { initial: 8 } }, act('swing')) }, 'damge'],
])("halts at a designer's mistake, as the game would: %j", async (task, words) => {
  const { step, tree } = await simulate(file(undefined, task));
  step();
  expect(tree.error.message).toContain(words);
});

it('gives a switch to each function that tests an event, and keeps an expression real', async () => {
  const waitFor = (where) => ({ type: 'waitForEvent', params: { event: 'hit', where } });
  const send = { type: 'sendEvent', params: { event: 'hit', args: [20] } };
  const transitions = [{ to: 'flinch', on: 'hit', where: { $fn: 'isFrontal' } }];
  const machine = { type: 'states', params: { transitions }, children: [act('stand'), act('flinch')] };
  const waits = { type: 'parallel', children: [waitFor({ $fn: 'isHeavy' }), waitFor(expr('args[0] > 9'))] };
  const text = file(undefined, sequence(send, waits, machine));
  const { labels, step } = await simulate(text);
  expect(labels.join()).toMatch(/isHeavy.*isFrontal/);
  expect(step()).toEqual(['flinch']);
  expect((await simulate(text)).step({ [labels[0]]: false })).toEqual([]);
});
