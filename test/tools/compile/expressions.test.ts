// A compiled expression gives what the loaded one does: its value or its error, the order of its calls, and its parts.
import { expect, test } from 'vitest';
import { Action, BehaviorManager, param } from 'ticktree';
import { expression, TaskRegistry } from 'ticktree/data';
import { explain, record } from 'ticktree/debug';
import { dice, untyped } from '../../data/expressions/support';
import { values, writer } from '../../data/expressions/writer';
import { bothWays, fileOf } from './support';

const awkward = { ...values, none: null, gone: undefined, bad: NaN, foe: 0, 'hit points': 7, list: [4, 'x', null] };
const variables = Object.fromEntries(
  Object.keys(awkward).map((name) => [name, { initial: { $fn: `make ${name}` }, entity: name === 'foe' }]),
);
const AGENT = { hp: 2.5, gun: { range: 8 }, foe: null, position: { x: 0, y: 0 }, bad: NaN, 'a b': 1, attack() {} };
const world = { level: 4, home: { x: 3, y: 4 } };

let calls = [];

/** Calls an expression with a subject, and then without. */
class Read extends Action {
  run = param.required({ type: 'function' });

  onUpdate() {
    calls.push(this.run.value([3], this.agent, this.context));
    calls.push(this.run.value(this.agent, this.context));
    return true;
  }
}

const registry = new TaskRegistry().add({
  read: Read,
  ...Object.fromEntries(Object.entries(awkward).map(([name, value]) => [`make ${name}`, () => value])),
  echo: (_agent, _context, ...args) => (calls.push(args), args[0]),
  promise: () => Promise.resolve(),
  writes: (_agent, context) => context.set('a', 1),
});

/** Texts that take no care of types. */
function carelessWriter(roll) {
  const pick = (...choices) => choices[roll(choices.length)];
  const leaf = () =>
    pick(
      ...'a b c yes no s o none gone foe foe foe list 0 1 2 null true false time agent world args candidate'.split(' '),
      ...'agent.hp agent.gun agent.foe agent.bad agent.attack agent.hq agent.foe.hp world.home world.levl bad'.split(
        ' ',
      ),
      ...['`hit points`', 'agent["a b"]', '"range"', '""', 'list[1]', 'list[5]', 'args[0]', 'promise()', 'writes()'],
      ...['echo("failure")', 'echo("running")', 'echo("constructor")', 'echo()', 'a.b'],
    );
  const term = (depth) => {
    const inner = () => (depth === 0 || roll(3) === 0 ? leaf() : `(${term(depth - 1)})`);
    return pick(
      () => `${inner()} ${pick(...'+ - * / % < <= > >= == !='.split(' '))} ${inner()}`,
      () => `${inner()} ${pick('and', 'or', '??')} ${inner()}`,
      () => `${inner()} ${pick('and', 'or')} ${inner()} ${pick('and', 'or')} ${inner()}`,
      () => `${pick('-', '!', 'not ')}${inner()}`,
      () => `${inner()} ? ${inner()} : ${inner()}`,
      () => `${inner()}${pick('.range', '.length', `[${inner()}]`)}`,
      () => `${pick('abs', 'sqrt', 'round', 'echo')}(${inner()})`,
      () => `${pick('min', 'max', 'distance', 'echo')}(${inner()}, ${inner()})`,
      () => `${pick('clamp', 'max', 'echo')}(${inner()}, ${inner()}, ${inner()})`,
    )();
  };
  return () => term(roll(3));
}

function loads(text) {
  try {
    return Boolean(expression(text, untyped(awkward), { registry }));
  } catch {
    return false;
  }
}

/** All that can be seen of each expression in the list that the root's first child holds. */
function outcomesOf(definition) {
  return definition.root.children[0].options.trees.flatMap((each) =>
    [AGENT, 0].flatMap((agent) => [false, true].map((isRecorded) => outcomeOf(each, agent, isRecorded))),
  );
}

function outcomeOf(definition, agent, isRecorded) {
  const { name, isPolled, reads } = definition.root.options.run;
  const seen = (calls = []);
  const manager = new BehaviorManager({ world, onError: (error) => seen.push(error.message) });
  const recorder = isRecorded && record(manager);
  const tree = manager.spawn(definition, agent);
  manager.update(0.5);
  const explanation = recorder && explain(recorder, tree, 'it');
  return { name, isPolled, reads: reads.map((key) => key.name), seen, status: tree.status, explanation };
}

class Holder extends Action {
  trees = param([]);
  onUpdate = () => true;
}
registry.add('holder', Holder);

/** Each text is the root of a tree of its own: once as a value, and once as a test if it can be one. */
async function compare(texts) {
  const trees = texts.flatMap((text) =>
    (/args|candidate/.test(text) ? ['read'] : ['read', 'condition']).map((type) => {
      const named = Object.entries(variables).filter(([name]) => new RegExp(`\\b${name}\\b`).test(text));
      const root = { type, id: 'it', params: { run: { $expr: text } } };
      return { $tree: { name: 'T', variables: Object.fromEntries(named), root } };
    }),
  );
  const root = { type: 'sequence', children: [{ type: 'holder', params: { trees } }] };
  const { loaded, compiled } = await bothWays(fileOf(root), { registry });
  const [actual, expected] = [compiled, loaded].map(outcomesOf);
  expected.forEach((outcome, place) => expect(actual[place]).toEqual(outcome));
  return expected;
}

test('well-typed random texts', async () => {
  const texts = Array.from({ length: 100 }, writer(dice(23))).filter((text) => text.length < 1500);
  const outcomes = await compare(texts);
  expect(outcomes.filter(({ explanation }) => explanation?.parts?.length > 0).length).toBeGreaterThan(200);
});

test('random texts with unset values, entities, calls and mistakes', async () => {
  const texts = Array.from({ length: Number(process.env.SEEDS ?? 500) }, carelessWriter(dice(7))).filter(loads);
  const messages = (await compare(texts)).flatMap(({ seen }) => seen.filter((each) => typeof each === 'string')).join();
  const faults = ['is NaN', 'takes numbers', 'two numbers or two texts', 'has no property', 'is a function'];
  for (const fault of [...faults, 'An index must', 'gave a promise', 'only reads', 'There is no "args"']) {
    expect(messages).toContain(fault);
  }
});

test('entity 0, defaults, forbidden keys, and the longest texts', async () => {
  const texts = [
    ...['foe', 'not foe', 'foe and a', 'none or foe', 'none ?? foe', '(foe ? 1 : 2) == 1', 'foe * 1', '(foe or 5) + 1'],
    ...[
      '(yes ? foe : 1) and s',
      '(foe ?? 1) + 1',
      'a and 0',
      '(agent.armor * 2) ?? list[9] ?? 6',
      'o[echo("prototype")]',
    ],
    ...['none[echo(1)]', 'distance(agent, world.home) < a and c', '1e999 - 1e999', 'min(0, -c)'],
    Array(999).fill('a').join('+'),
    `max(${Array(990).fill('b')})`,
    Array(660).fill('c').join('||'),
    `o${'.n'.repeat(990)}`,
  ];
  expect((await compare(texts)).length).toBe(texts.length * 8);
});
