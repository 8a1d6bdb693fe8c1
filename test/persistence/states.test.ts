import { BehaviorManager, TreeBuilder, event, variable } from 'ticktree';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { describe, expect, it } from 'vitest';

const state = variable('state', '');
const hit = event('hit');
const TRANSITIONS = [
  { from: 'Rest', to: 'Fight', on: hit },
  { from: 'Fight', to: 'Flee', after: 3 },
  { from: 'Fight', to: 'Rest', on: 'peace' },
];

function define(names, write = (b, name) => b.ensure(name, (log) => log.push(`end ${name}`)).idle()) {
  const transitions = TRANSITIONS.filter(({ from, to }) => names.includes(from) && names.includes(to));
  const builder = new TreeBuilder('T').states('M', { transitions, current: state });
  for (const name of names) write(builder, name);
  return builder.end().build();
}

const original = define(['Rest', 'Fight', 'Flee']);

/** Two of the three seconds of "Fight" have passed. */
function fighting() {
  const manager = new BehaviorManager();
  const tree = manager.spawn(original, []);
  tree.send(hit);
  manager.update(1);
  manager.update(2);
  tree.agent.length = 0;
  return { manager, tree };
}

function statesOf({ manager, tree }) {
  return [0.5, 0.5].map((seconds) => (manager.update(seconds), tree.blackboard.get(state)));
}

function restored(snapshot, definition, options) {
  const manager = new BehaviorManager({ logger() {} });
  return { manager, tree: manager.restore(JSON.parse(JSON.stringify(snapshot)), definition, [], options) };
}

describe.each([
  ['a swap', ({ manager, tree }, definition) => (tree.swap(definition), { manager, tree })],
  ['an adapted snapshot', ({ tree }, definition) => restored(tree.snapshot(), definition, { ifChanged: 'adapt' })],
])('%s', (_, move) => {
  const reordered = define(['Sleep', 'Flee', 'Rest', 'Fight']);

  it('keeps the state and its timer when states are added and reordered', () => {
    const run = move(fighting(), reordered);
    expect(run.tree.agent).toEqual([]);
    expect(statesOf(run)).toEqual(['Fight', 'Flee']);
  });

  it('keeps the events that are waiting', () => {
    const run = fighting();
    run.tree.send('peace');
    expect(statesOf(move(run, reordered))).toEqual(['Rest', 'Rest']);
  });

  it('stays in a state that has become another task', () => {
    const idling = define(['Rest', 'Fight', 'Flee'], (b, name) => b.idle({ name }));
    expect(statesOf(move(fighting(), idling))).toEqual(['Fight', 'Flee']);
  });

  it('goes to the first state if its own is gone', () => {
    expect(statesOf(move(fighting(), define(['Flee', 'Rest'])))).toEqual(['Flee', 'Flee']);
  });
});

it('follows a state that has an id through a rename', () => {
  const named = (name) =>
    new TreeBuilder('T')
      .states({ transitions: [{ to: name, on: hit }], current: state })
      .idle()
      .idle({ id: 'b', name })
      .end()
      .build();
  const manager = new BehaviorManager();
  const tree = manager.spawn(named('Fight'));
  tree.send(hit);
  manager.update(1);
  tree.swap(named('Duel'));
  manager.update(1);
  expect([tree.statusOf('b'), tree.blackboard.get(state)]).toEqual(['running', 'Duel']);
});

it('keeps one state running when a swap moves several running tasks into a machine', () => {
  const children = (b) => b.idle({ id: 'a', name: 'A' }).idle({ id: 'b', name: 'B' }).end().build();
  const manager = new BehaviorManager();
  const tree = manager.spawn(children(new TreeBuilder('T').parallel()));
  manager.update(1);
  tree.swap(children(new TreeBuilder('T').states({ transitions: [] })));
  manager.update(1);
  expect([tree.statusOf('a'), tree.statusOf('b')]).toEqual(['running', 'inactive']);
});

it('restores the state and its timer', () => {
  expect(statesOf(restored(fighting().tree.snapshot(), original))).toEqual(['Fight', 'Flee']);
});

it('refuses a snapshot with a damaged timer or queue, and gets over an unknown state or event', () => {
  const { tree } = fighting();
  const damaged = (fields) => {
    const snapshot = JSON.parse(JSON.stringify(tree.snapshot()));
    const saved = Object.values(snapshot.tree.tasks).find((task) => task.fields?.state !== undefined).fields;
    for (const [key, value] of Object.entries(fields)) {
      if (Array.isArray(value)) saved[key] = [snapshot.objects.push(['array', ...value]) - 1];
      else saved[key] = value;
    }
    return restored(snapshot, original);
  };
  expect(() => damaged({ enteredAt: 'soon' })).toThrow(/damaged/);
  expect(() => damaged({ events: 3 })).toThrow(/damaged/);
  const run = damaged({ state: 7, events: [null, 'roar'] });
  run.manager.update(9);
  run.manager.update(3);
  expect(run.tree.blackboard.get(state)).toBe('Flee');
});

it('rewinds the state, its timer and the events that are waiting', () => {
  const run = fighting();
  const [saved, sum] = [checkpoint(run.manager), checksum(run.manager)];
  run.tree.send('peace');
  expect(checksum(run.manager)).not.toBe(sum);
  const withEvent = checkpoint(run.manager);
  expect(statesOf(run)).toEqual(['Rest', 'Rest']);
  rewind(run.manager, withEvent);
  expect(statesOf(run)).toEqual(['Rest', 'Rest']);
  rewind(run.manager, saved);
  expect(checksum(run.manager)).toBe(sum);
  expect(statesOf(run)).toEqual(['Fight', 'Flee']);
});

it('a switch goes on, and loses nothing, when a child is added', () => {
  const order = variable('order', 'Dig');
  const build = (names) =>
    names
      .reduce((builder, name) => builder.wait(3, { name }), new TreeBuilder('Worker').switch(order))
      .end()
      .build();
  const manager = new BehaviorManager();
  manager.spawn(build(['Dig', 'Haul']));
  manager.update(1);
  const dropped = [];
  const options = {
    definitions: [build(['Nap', 'Dig', 'Haul'])],
    ifChanged: 'adapt',
    onDropped: (each) => dropped.push(each),
  };
  const [tree] = manager.restoreAll(manager.snapshot(), options);
  manager.update(3);
  expect([dropped, tree.statusOf('Dig')]).toEqual([[], 'success']);
});
