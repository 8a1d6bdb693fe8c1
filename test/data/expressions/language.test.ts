import { describe, expect, test } from 'vitest';
import { TaskError, variable } from 'ticktree';
import { expression, LoadError, TaskRegistry } from 'ticktree/data';
import { evaluate } from './support';

const values = { a: 10, b: 3, c: 2, on: true, word: 'hi', none: null, gone: undefined, list: [4, 5], 'hit points': 7 };
const agent = { hp: 2.5, gun: { range: 8 }, foe: null, position: { x: 0, y: 0 }, bad: NaN, attack() {} };

test.each([
  ['1 + 2 * 3 % 4 - 6 / 4', 1.5],
  ['.5e1 + 1.', 6],
  [String.raw`'it\'s \u0041\n' == "it's A\n"`, true],
  ['not a < b', true],
  ['not on or on', true],
  ['!on == false', true],
  ['on and not not on', true],
  ['a > b ? b > c ? 1 : 2 : 3', 1],
  ['false ? 1 : false ? 2 : 3', 3],
  ['`hit points` + `a`', 17],
  ['list[c - 1] + list.length + word.length', 9],
  ['agent.gun["range"] * agent.hp', 20],
  ['world.level + time', 4.5],
  ['word < "ho"', true],
  ['min(a, b, c) + max(a, b) + abs(-1) + clamp(a, 0, 4) + clamp(-a, 1, 4)', 18],
  ['floor(1.7) + ceil(1.2) + round(2.5) + sqrt(16)', 10],
  ['distance(agent, world.home)', 5],
  ['1 / 0', Infinity],
  // Unset values.
  ['agent.foe.gun.range', undefined],
  ['list[none]', undefined],
  ['none + 1', undefined],
  ['-gone', undefined],
  ['max(1, none)', undefined],
  ['distance(agent, none)', undefined],
  ['none < 1 or none >= 0 or 0 <= gone or agent.foe.hp > -1', false],
  ['none == null and gone == null and gone + 1 == null', true],
  ['0 == null or "" == null or false == null', false],
  ['agent.armor ?? agent.shield.size ?? list[2] ?? 6', 6],
  ['(agent.armor * 2) ?? 0', 0],
  ['0 ?? 1', 0],
  // Nothing is converted.
  ['a == word or on == a', false],
])('%s is %s', (text, result) => {
  expect(evaluate(text, values, { agent, world: { level: 4, home: { x: 3, y: 4 } } })).toBe(result);
});

describe("what BehaviorTree.CPP's users have reported", () => {
  test('operators of one level group from the left', () => {
    expect(['A-B+C', 'A-B-C', 'A/C*B'].map((text) => evaluate(text, { A: 10, B: 3, C: 2 }))).toEqual([9, 5, 15]);
  });

  test('a comparison takes a negative number', () => {
    expect(['A!=-1', 'A==-1', 'A<-1', 'A>=-1'].map((text) => evaluate(text, { A: -1 }))).toEqual([
      false,
      true,
      false,
      true,
    ]);
  });

  test('spaces do not matter', () => {
    for (const text of ['A-1', 'A -1', 'A- 1', ' A\n-\t1 ', 'A+-1', 'A--1-2']) expect(evaluate(text, { A: 5 })).toBe(4);
  });

  test('true is a boolean, and the text "true" is not taken for one', () => {
    expect(evaluate('true')).toBe(true);
    expect(() => expression('on == "true"', [variable('on', true)])).toThrow('on is true or false, and "true" is text');
  });
});

const declared = [
  variable('health', 100),
  variable('name', ''),
  variable('target', null),
  variable('range', null, { min: 0 }),
  variable('loose', 0, { type: 'any' }),
  variable('mood', 'calm', { choices: ['calm', 'angry'] }),
];

test.each([
  ['', 1, 'Expected a value, but the expression ends.'],
  ['health <', 9, 'Expected a value'],
  ['(health', 8, 'Expected ")"'],
  ['health 3', 8, 'Expected an operator, but found "3"'],
  ['max(1 2)', 7, 'Expected ")"'],
  ['health = 3', 8, 'To compare, write "=="'],
  ['health += 3', 8, 'use setVariable'],
  ['health === 3', 8, 'Write "=="'],
  ['0 < health < 9', 12, 'cannot be chained'],
  ['target ?? 1 or 2', 13, 'Use brackets'],
  ['health ?? 0 < 5', 1, 'brackets missing'],
  ['true == not true', 9, 'needs brackets'],
  ['name == "a', 9, 'not closed'],
  ['"\\x41"', 1, 'no escape'],
  ['3px', 1, 'not a number'],
  ['1 + helth', 5, 'There is no variable "helth". Did you mean "health"?'],
  ['`time`', 1, 'There is no variable "time"'],
  ['globalThis', 1, 'There is no variable'],
  ['sqr(4)', 1, 'Did you mean "sqrt"?'],
  ['random()', 1, 'not built in or registered'],
  ['clamp(1, 2)', 1, 'Write clamp(x, low, high).'],
  ['target.attack()', 8, 'cannot call a method'],
  ['target.constructor', 8, 'cannot read "constructor"'],
  ['agent["__proto__"]', 7, 'cannot read "__proto__"'],
  ['world.a.prototype', 9, 'cannot read "prototype"'],
  ['1 + name', 5, '"+" takes numbers, but name is text. If name holds values unlike'],
  ['health.x', 1, 'health is a number'],
  ['range == "far"', 1, 'range is a number, and "far" is text'],
  ['(health > 1) < 2', 2, 'is true or false'],
  ['mood == "angri"', 9, 'mood is never "angri". It is one of "calm", "angry".'],
  [`${'('.repeat(65)}1${')'.repeat(65)}`, 65, '64 levels'],
  [`${'-'.repeat(65)}1`, 65, '64 levels'],
  ['1'.padEnd(2001), 2001, '2000 characters'],
])('mistake %# is refused at load, with its column', (text, column, message) => {
  const load = () => expression(text, declared);
  expect(load).toThrow(LoadError);
  expect(load).toThrow(`At column ${column} of `);
  expect(load).toThrow(message);
});

test('what is just within the limits, or is not known to be wrong, loads', () => {
  expect(evaluate(`${'('.repeat(64)}1${')'.repeat(64)}`)).toBe(1);
  expect(evaluate(`${'1+'.repeat(999)}1 `)).toBe(1000);
  expect(expression('loose == "a" or target.x > loose or mood == null', declared).name).toContain('loose');
});

test.each([
  ['a + word', 'At column 5 of "a + word": "+" takes numbers, but word is "hi".'],
  ['none * word', 'word is "hi"'],
  ['on + 1', 'on is true'],
  ['abs(word)', '"abs" takes numbers'],
  ['a < word', 'takes two numbers or two texts'],
  ['list > 1', 'list is an array'],
  ['(a - a) / 0 > 1', '(a - a) / 0 is NaN'],
  ['sqrt(-1)', 'is NaN'],
  ['agent.bad < 1', 'agent.bad is NaN'],
  ['agent.hpp > 1', 'agent has no property "hpp". Did you mean "hp"?'],
  ['none ?? agent.armor', 'no property "armor"'],
  ['list[2]', 'list has no property 2'],
  ['a.x', 'a is a number'],
  ['agent.attack', 'is a function'],
  ['agent.__lookupGetter__ ?? 0', 'is a function'],
  ['agent[key]', 'cannot read "constructor"'],
  ['agent[keys]', 'An index must be a number or text'],
  ['candidate', 'There is no "candidate" here'],
])('%s halts the tree', (text, message) => {
  const run = () => evaluate(text, { ...values, key: 'constructor', keys: ['__proto__'] }, { agent });
  expect(run).toThrow(TaskError);
  expect(run).toThrow(message);
});

test('a declared variable hides a built-in name', () => {
  expect(evaluate('time + agent.x + min(min, 9)', { time: 1, agent: { x: 2 }, min: 3 })).toBe(6);
});

test('an entity id has no properties, and has a distance through the accessors until it is gone', () => {
  const world = { spatial: { getPosition: (id) => (id < 9 ? { x: id * 2, y: 0 } : null) } };
  expect(evaluate('distance(agent, foe)', { foe: 3 }, { agent: 0, world })).toBe(6);
  expect(evaluate('distance(agent, foe)', { foe: 9 }, { agent: 0, world })).toBe(undefined);
  expect(evaluate('world.hp[agent]', {}, { agent: 1, world: { hp: Float32Array.of(1, 2) } })).toBe(2);
  expect(() => evaluate('agent.hp', {}, { agent: 0 })).toThrow('agent is a number');
});

test('any number of different properties can be read', () => {
  const fields = Object.fromEntries(Array.from({ length: 80 }, (_, index) => [`f${index}`, index]));
  const text = Object.keys(fields).map((name) => `agent.${name}`);
  expect(evaluate(text.join('+'), {}, { agent: fields })).toBe(3160);
});

describe('a registered function', () => {
  const registry = new TaskRegistry().add({
    sum: (npc, context, ...terms) => terms.reduce((total, term) => total + term, npc.hp + context.time),
    refuses: () => 'failure',
    late: () => Promise.reject(new Error('Nothing awaits this.')),
    writes: (_, context) => context.set('a', 1),
    rolls: (_, context) => context.random(),
  });
  const call = (text) => evaluate(text, values, { agent, registry });

  test('gets the agent, the context and the arguments', () => {
    expect(['sum()', 'sum(1)', 'sum(a, sum())', 'sum(1, 2, 3)'].map(call)).toEqual([3, 4, 16, 9]);
  });

  test('may answer with a status, but not later', () => {
    expect(call('refuses() and on')).toBe(false);
    expect(() => call('late()')).toThrow('gave a promise');
  });

  test('cannot write a variable or draw a random number', () => {
    expect(() => call('writes()')).toThrow('cannot use context.set');
    expect(() => call('rolls()')).toThrow('cannot use context.random');
  });
});
