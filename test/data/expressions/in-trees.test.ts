import { describe, expect, test, vi } from 'vitest';
import { Action, BehaviorManager, computed, param, TreeBuilder, variable } from 'ticktree';
import { expression, loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { fileOf, loadError, roundTrip } from '../files/support';

const $ = (text) => ({ $expr: text });
const variables = { health: { initial: 100 }, ammo: { initial: 3 }, out: {} };
const condition = (text) => ({ type: 'condition', params: { run: $(text) } });
const store = (value) => ({ type: 'setVariable', params: { variable: { $var: 'out' }, value } });
const sequence = (...children) => ({ type: 'sequence', children });
const fleeIf = (test) => ({
  type: 'selector',
  abort: 'self',
  children: [test, { type: 'wait', params: { seconds: 99 } }],
});

function start(root, agent = {}, registry?) {
  const manager = new BehaviorManager();
  const tree = manager.spawn(roundTrip(loadTree(fileOf(root, { variables }), { registry }), registry), agent);
  manager.update(1);
  return { manager, tree, out: () => tree.blackboard.get('out') };
}

test('a condition, a wait and a value to set take one', () => {
  const { manager, out } = start(
    sequence(condition('ammo > 0'), { type: 'wait', params: { seconds: $('ammo - 1') } }, store($('health / 8'))),
  );
  manager.update(1);
  expect(out()).toBe(undefined);
  manager.update(1);
  expect(out()).toBe(12.5);
});

test("a user's params take one, as a value or as a function", () => {
  const seen = [];
  class Hit extends Action {
    damage = param(1);
    rate = param.required({ type: 'function' });
    onUpdate() {
      seen.push(this.damage.value, this.rate.value({ size: 4 }, this.agent, this.context));
      return true;
    }
  }
  const params = { damage: $('agent.might * ammo'), rate: $('candidate.size + agent.might') };
  start({ type: 'hit', params }, { might: 2 }, new TaskRegistry().add('hit', Hit));
  expect(seen).toEqual([6, 6]);
});

test.each([
  { score: $('-candidate.hp') },
  { considerations: [{ input: $('1 - candidate.hp / health'), weight: $('ammo') }] },
])('a pick has its candidate: %j', (scoring) => {
  const foes = [{ hp: 9 }, { hp: 0 }, { hp: 4 }];
  const params = { candidates: $('agent.foes'), filter: $('candidate.hp > 0'), store: { $var: 'out' }, ...scoring };
  expect(start({ type: 'pickBest', params }, { foes }).out()).toBe(foes[2]);
});

test("a transition's when and after take one", () => {
  const transitions = [{ from: 'Calm', to: 'Flee', when: $('health < 30'), after: $('ammo - 2') }];
  const children = [
    { type: 'idle', name: 'Calm' },
    { type: 'idle', name: 'Flee' },
  ];
  const { manager, tree, out } = start({ type: 'states', params: { transitions, current: { $var: 'out' } }, children });
  manager.update(1);
  expect(out()).toBe('Calm');
  tree.blackboard.set('health', 20);
  manager.update(1);
  expect(out()).toBe('Flee');
});

test("an event's arguments and a selector's weights may be expressions", () => {
  const send = { type: 'sendEvent', params: { event: 'hit', args: [$('ammo * 2')] } };
  const hear = { type: 'hasReceivedEvent', params: { event: 'hit', store: [{ $var: 'out' }] } };
  expect(start(sequence(send, hear)).out()).toBe(6);
  const weights = [$('ammo - 3'), $('ammo')];
  expect(start({ type: 'weightedSelector', params: { weights }, children: [store(1), store(2)] }).out()).toBe(2);
});

test("names follow a subtree's bind", () => {
  const tree = { name: 'Inner', variables: { n: { initial: 0 }, k: { initial: 0 }, out: {} }, root: store($('n * k')) };
  expect(start({ type: 'subtree', tree, bind: { n: { $var: 'ammo' }, k: 5 } }).out()).toBe(15);
});

describe('a watched expression', () => {
  test('of variables is read again only when one of them changes', () => {
    const { manager, tree } = start(fleeIf(condition('abs(health) < 30 and ammo > 0')));
    const abs = vi.spyOn(Math, 'abs');
    for (let tick = 0; tick < 5; tick++) manager.tick();
    tree.blackboard.set('health', 20);
    manager.update(1);
    const read = abs.mock.calls.flat().filter((value) => value >= 20);
    abs.mockRestore();
    expect(read).toEqual([20]);
    expect(tree.status).toBe('success');
  });

  test.each(['agent.near', 'time > 2', 'isNear()', 'distance(out, out.home) < 1'])('%s is polled', (text) => {
    const agent = { near: false, x: 5, y: 0, home: { x: 0, y: 0 } };
    const registry = new TaskRegistry().add('isNear', (npc) => npc.near);
    const { manager, tree } = start(sequence(store($('agent')), fleeIf(condition(text))), agent, registry);
    manager.update(1);
    expect(tree.status).toBe('running');
    Object.assign(agent, { near: true, x: 0 });
    manager.update(1);
    expect(tree.status).toBe('success');
  });
});

describe('mistakes in a file', () => {
  test('have the line and the column of the very character', () => {
    const text = `{ "format": "ticktree", "version": 1, "name": "T", "variables": { "mood": { "initial": "" } },
"root": { "type": "condition", "params": { "run": { "$expr" /* why */ :
  "mood == \\"\\u0061\\" and amo" } } } }`;
    const [problem] = loadError(text, { file: 'a.json' }).problems;
    expect(problem).toMatchObject({ file: 'a.json', line: 3, column: text.split('\n')[2].indexOf('amo') + 1 });
    expect(problem.message).toContain('At column 17 of');
  });

  test.each([
    [{ type: 'wait', params: { seconds: $('ammo > 1') } }, 'This param takes a number, but ammo > 1 is true or false.'],
    [{ type: 'wait', params: { seconds: $(3) } }, '"$expr" must be text'],
    [condition('candidate.hp > 1'), 'Only what scores or filters'],
    [condition('args[0] > 1'), 'Only a test of an event'],
    [condition('isNear()'), 'not built in or registered'],
    [{ type: 'setVariable', params: { variable: $('ammo'), value: 1 } }, 'is written to'],
    [store({ x: $('ammo') }), 'must be the whole of "value"'],
    [{ type: 'idle', priority: $('1') }, 'Only "params" can hold an expression'],
    [
      { type: 'subtree', tree: { name: 'S', variables, root: { type: 'idle' } }, bind: { ammo: $('1') } },
      '"bind" takes',
    ],
  ])('%j is refused once', (root, message) => {
    const { problems } = loadError(fileOf(root, { variables }));
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
  });

  test('an unknown function can be kept, with a warning, and refuses to run', () => {
    const onWarning = vi.fn();
    const definition = loadTree(fileOf(condition('isNear()')), { unknown: 'keep', onWarning });
    expect(onWarning.mock.calls[0][0].message).toContain('"isNear" is not registered');
    const manager = new BehaviorManager();
    manager.spawn(definition);
    expect(() => manager.tick()).toThrow('only a placeholder');
  });
});

describe('saveTree', () => {
  const ammo = variable('ammo', 3);
  const registry = new TaskRegistry().add('isNear', () => true);
  const treeOf = (test) => new TreeBuilder('T').condition('Test', test).build();

  test('writes an expression from code, with the variables that it reads', () => {
    const definition = treeOf(expression('ammo > 0  and isNear()', [ammo, variable('unused', 0)], { registry }));
    const { root, variables: written } = JSON.parse(saveTree(roundTrip(definition, registry)));
    expect(root.params.run).toEqual($('ammo > 0  and isNear()'));
    expect(written).toEqual({ ammo: { initial: 3 } });
  });

  test('refuses what would not load again', () => {
    expect(() => saveTree(treeOf(expression('isNear()', [], { registry })))).toThrow('calls "isNear"');
    expect(() => saveTree(treeOf(computed(() => true)))).toThrow('Use expression()');
  });
});

test('a hot reload takes an edited expression', () => {
  const { manager, tree } = start(fleeIf(condition('health < 30')));
  tree.swap(loadTree(fileOf(fleeIf(condition('health < 300')), { variables })));
  manager.update(1);
  expect(tree.status).toBe('success');
});
