import { describe, expect, it } from 'vitest';
import { BehaviorManager, Blackboard, TreeBuilder, variable } from 'ticktree';

const stored = (snapshot) => JSON.parse(JSON.stringify(snapshot));
const idle = new TreeBuilder('T').idle().build();
const point = variable('point', null);
const visiting = (array) =>
  new TreeBuilder('Patrol')
    .forEach(array, point)
    .sequence()
    .do('Visit', (seen, context) => seen.push(context.get(point)))
    .wait(1)
    .end()
    .build();

function play(manager, frames) {
  for (let frame = 0; frame < frames; frame++) manager.update(1);
}

describe('a restored forEach', () => {
  const points = (...xs) => xs.map((x) => ({ x }));
  const route = variable('route', points(1, 2, 3), { scope: 'global' });

  it.each([
    ['its constants', points(1, 2, 3), points(1, 2, 3), () => {}, [2, 3]],
    ['tuned constants', points(1, 2, 3), points(1, 7, 8), () => {}, [7, 8]],
    ['a global array', route, route, () => {}, [2, 3]],
    ['a global array that has lost an element', route, route, (array) => array.splice(1, 1), [3]],
    ['a global array whose element has changed', route, route, (array) => (array[1].x = 9), [9, 3]],
  ])('goes on over %s', (_, before, after, change, expected) => {
    const manager = new BehaviorManager();
    const tree = manager.spawn(visiting(before), []);
    play(manager, 1);
    const snapshot = stored(tree.snapshot());
    tree.destroy();
    change(manager.globals.get(route));
    const { agent } = manager.restore(snapshot, visiting(after), []);
    play(manager, 8);
    expect(agent).toEqual(points(...expected));
  });
});

it('asks a watch again if its shared variable or its constant has changed', () => {
  const danger = variable('danger', 1, { scope: 'global' });
  const guard = (level) =>
    new TreeBuilder('G')
      .selector()
      .blackboardGuard(danger, '>', level, { abort: 'both' })
      .idle({ id: 'flee' })
      .idle()
      .end()
      .build();
  const manager = new BehaviorManager();
  const tree = manager.spawn(guard(2));
  play(manager, 1);
  const snapshot = stored(tree.snapshot());
  const tuned = manager.restore(snapshot, guard(0));
  play(manager, 1);
  expect(tuned.statusOf('flee')).toBe('running');
  manager.globals.set(danger, 3);
  const late = manager.restore(snapshot, guard(2));
  play(manager, 1);
  expect(late.statusOf('flee')).toBe('running');
});

describe("a semaphore's holder that is restored alone", () => {
  const holders = variable('holders', 0);
  const attack = new TreeBuilder('Attack').semaphore(holders).wait(5, { id: 'strike' }).build();

  it.each([
    ['takes its place again', () => {}, 'running'],
    ['is not counted twice if the game has saved the count', (_, squad) => squad.set(holders, 1), 'running'],
    ['waits if its place was taken', (manager, squad) => manager.spawn(attack, 0, { share: [squad] }), 'inactive'],
  ])('%s', (_, meanwhile, status) => {
    const [manager, squad] = [new BehaviorManager(), new Blackboard([holders])];
    const first = manager.spawn(attack, 0, { share: [squad] });
    play(manager, 1);
    const snapshot = stored(first.snapshot());
    first.destroy();
    meanwhile(manager, squad);
    play(manager, 1);
    const back = manager.restore(snapshot, attack, 0, { share: [squad] });
    play(manager, 1);
    expect([back.statusOf('strike'), squad.get(holders)]).toEqual([status, 1]);
  });
});

it('ends the old trees against the old world with destroyAll', () => {
  let claims = new Set();
  const worker = new TreeBuilder('Worker')
    .ensure('Release', (id) => claims.delete(id))
    .action('Work', (id) => (claims.add(id), 'running'))
    .build();
  const manager = new BehaviorManager();
  for (const id of [1, 2]) manager.spawn(worker, id);
  play(manager, 1);
  const save = { claims: [...claims], trees: stored(manager.snapshot()) };
  manager.destroyAll();
  claims = new Set(save.claims);
  manager.restoreAll(save.trees, { definitions: [worker] });
  expect([...claims]).toEqual([1, 2]);
});

it('keeps trees that variables hold, and has null for a destroyed one', () => {
  const manager = new BehaviorManager();
  const [first, second, gone] = [1, 2, 3].map((agent) => manager.spawn(idle, agent));
  first.blackboard.set('self', first);
  first.blackboard.set('friends', [second, gone]);
  gone.destroy();
  const [a, b] = manager.restoreAll(stored(manager.snapshot()), { definitions: [idle] });
  const [friend, lost] = a.blackboard.get('friends');
  expect([a.blackboard.get('self') === a, friend === b, lost]).toEqual([true, true, null]);
});

it('maps the ids of agents and of marked variables', () => {
  const [foes, boss] = [
    variable('foes', [], { entity: true }),
    variable('boss', null, { entity: true, scope: 'global' }),
  ];
  const definition = visiting(foes);
  const manager = new BehaviorManager();
  manager.spawn(idle, 41, { variables: { count: 41 } });
  const visits = [];
  const encode = (value) => (value === visits ? 'visits' : undefined);
  manager.spawn(definition, visits, { variables: { foes: [1, 2] } });
  manager.globals.set(boss, 7);
  play(manager, 1);
  const copy = new BehaviorManager();
  const options = { definitions: [idle, definition], decode: () => visits, mapEntity: (id) => id + 100 };
  copy.restoreAll(stored(manager.snapshot({ encode })), options);
  const [first, second] = copy.restoreAll(stored(copy.snapshot({ encode })), options);
  play(copy, 4);
  expect([first.agent, first.blackboard.get('count'), copy.globals.get(boss)]).toEqual([241, 41, 207]);
  expect(second.agent).toEqual([1, 202]);
});

describe('an unusual value', () => {
  const holding = (value) => new BehaviorManager().spawn(idle, 0, { variables: { value } });

  it.each([[Object.assign([], { 3: 'x', cost: 2 })], [new Array(4)], [Object.create(null)], [Object.freeze({ a: 1 })]])(
    'comes back whole: %o',
    (value) => {
      const tree = new BehaviorManager().restore(stored(holding(value).snapshot()), idle);
      const copy = tree.blackboard.get('value');
      expect(Object.getOwnPropertyDescriptors(copy)).toEqual(Object.getOwnPropertyDescriptors(value));
      expect(Object.getPrototypeOf(copy)).toBe(Object.getPrototypeOf(value));
    },
  );

  it.each([
    [Object.defineProperty({}, 'isDead', { get: () => false, enumerable: true })],
    [{ [Symbol('tag')]: 1 }],
    [Object.assign(new Map(), { note: 1 })],
    [Object.assign([], { method() {} })],
    [Object.seal({ a: 1 })],
  ])('is refused if it would come back changed: %o', (value) => {
    expect(() => holding(value).snapshot()).toThrow('T: the variable "value" holds');
  });
});

it('refuses work in flight without a choice, inside a dynamic subtree too', () => {
  const inner = new TreeBuilder('Inner').async('Fetch', () => new Promise(() => {})).build();
  const manager = new BehaviorManager();
  manager.spawn(new TreeBuilder('T').subtree(variable('job', () => inner)).build());
  play(manager, 1);
  expect(() => manager.snapshot()).toThrow('Inner > Fetch may have work in flight');
});
