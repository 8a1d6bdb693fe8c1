import { State } from 'mistreevous';
import { BehaviorManager } from 'ticktree';
import { importMdsl, loadTree, saveTree } from 'ticktree/data';
import { expect, test, vi } from 'vitest';
import { playOurs, randomMdsl, run, scriptedAgent, secondsOf, TICKS } from './support';

const typesOf = (spec) => [spec.taskClass.meta.type, ...spec.children.flatMap(typesOf)];

test('built-in tasks are used, except with attributes and below guards', () => {
  const body = 'lotto [0, 2] { flip { wait } repeat { retry { action [Go] } } }';
  expect(typesOf(importMdsl(`root { sequence entry(Hi) { ${body} } }`).root).join(' ')).toBe(
    'mdsl.sequence weightedSelector inverter idle repeat untilSuccess mdsl.action',
  );
  expect(typesOf(importMdsl(`root while(Ok) { ${body} }`).root).join(' ')).toBe(
    'mdsl.root mdsl.lotto mdsl.flip mdsl.wait mdsl.repeat mdsl.retry mdsl.action',
  );
});

test('methods get the agent as this, and may return our statuses', () => {
  class Cook {
    dish = 'soup';
    made: string[] = [];
    Make(dish) {
      this.made.push(dish);
      return 'success';
    }
  }
  const cook = new Cook();
  expect(run(importMdsl('root { action [Make, $dish] }'), cook, 2).tree.status).toBe('success');
  expect(cook.made).toEqual(['soup', 'soup']);
});

test.each([
  ['action [Wlak, 1]', /Lunch > Wlak\(1\): The agent has no method "Wlak". Did you mean "Walk"\?/],
  ['action [Walk]', /must return a State, a promise or nothing, not 7/],
  ['condition [Walk]', /must return true or false, not 7/],
  ['wait while(Walk)', /must return true or false, not 7/],
  ['branch [Eggs]', /No root is named "Eggs".*"subtrees"/],
])('%s halts the tree', (node, message) => {
  expect(() => run(importMdsl(`root { ${node} }`, { name: 'Lunch' }), { Walk: () => 7 })).toThrow(message);
});

test.each([
  [() => Promise.reject(new Error('No eggs')), /No eggs/],
  [() => Promise.resolve(), /must resolve to State.SUCCEEDED or State.FAILED, not undefined/],
])('a promise that gives no result halts the tree', async (Cook, message) => {
  const { manager } = run(importMdsl('root { action [Cook] }'), { Cook });
  await Promise.resolve();
  expect(() => manager.update(0.1)).toThrow(message);
});

test('the promise of an aborted run does not end a later one', async () => {
  const resolvers: ((state) => void)[] = [];
  const answers = [true, false];
  const agent = { Ok: () => answers.shift() ?? true, Cook: () => new Promise((resolve) => resolvers.push(resolve)) };
  const { manager, tree } = run(importMdsl('root { action [Cook] while(Ok) }'), agent, 3);
  resolvers[0](State.SUCCEEDED);
  await Promise.resolve();
  manager.update(0.1);
  expect([resolvers.length, tree.status]).toEqual([2, 'running']);
});

test('stopping the tree calls exit', () => {
  const agent = { Bye: vi.fn() };
  run(importMdsl('root { wait exit(Bye, 1) }'), agent).tree.stop();
  expect(agent.Bye.mock.calls).toEqual([[{ succeeded: false, aborted: true }, 1]]);
});

test('a method may tick another agent of the same definition', () => {
  const definition = importMdsl('root while(Ok) { sequence { action [Poke] action [Go] } }');
  const other = run(definition, { Ok: () => false }, 0);
  const agent = { Ok: () => true, Poke: () => (other.manager.update(0.1), State.SUCCEEDED), Go: () => State.SUCCEEDED };
  expect([run(definition, agent).tree.status, other.tree.status]).toEqual(['success', 'failure']);
});

test('a saved and loaded tree behaves the same', async () => {
  for (let seed = 0; seed < 100; seed++) {
    const imported = importMdsl(randomMdsl(seed));
    const text = saveTree(imported);
    const loaded = loadTree(text);
    expect(saveTree(loaded)).toBe(text);
    expect(await playOurs(loaded, seed), `seed ${seed}`).toEqual(await playOurs(imported, seed));
  }
}, 60_000);

test('any JSON argument survives saving', () => {
  const args = [{ $: 'x' }, { $var: 'x' }, { variable: 'x' }, [[1], { a: null }], Infinity];
  const agent = { x: 5, Go: vi.fn() };
  run(loadTree(saveTree(importMdsl({ type: 'root', child: { type: 'action', call: 'Go', args } }))), agent);
  expect(agent.Go.mock.calls).toEqual([[5, ...args.slice(1)]]);
});

test('a tree restored before every tick goes on as if it had never stopped', async () => {
  for (let seed = 0; seed < 50; seed++) {
    const definition = importMdsl(randomMdsl(seed));
    const { agent, log, endTick } = scriptedAgent(seed, { promises: false });
    let tree = new BehaviorManager().spawn(definition, agent, { seed });
    for (let tick = 0; tick < TICKS; tick++) {
      const manager = new BehaviorManager();
      tree = manager.restore(JSON.parse(JSON.stringify(tree.snapshot())), definition, agent);
      manager.update(secondsOf(seed, tick));
      await endTick(tree.status);
    }
    expect(log, `seed ${seed}`).toEqual(await playOurs(definition, seed, { promises: false }));
  }
}, 60_000);
