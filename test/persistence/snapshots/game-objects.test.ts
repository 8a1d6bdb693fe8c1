import { describe, expect, it } from 'vitest';
import { BehaviorManager, bind, Blackboard, variable } from 'ticktree';
import { SpatialBuilder } from 'ticktree/spatial';
import { load, play, started, stored, treeOf } from '../carry';

const NEVER_COPIED = "one of the game's objects. Name it";
const naming = (...objects) => ({
  encode: (value) => (objects.includes(value) ? objects.indexOf(value) : undefined),
  decode: (index) => objects[index],
});
const idle = treeOf((b) => b.idle());

describe('a plain object of the game', () => {
  const thing = { position: { x: 1, y: 0 } };
  const [foe, foes] = [variable('foe', null, { entity: true }), variable('foes', [], { entity: true })];
  const holding = (key, value) =>
    started(
      treeOf((b) => b.declare(key).idle()),
      1,
      { variables: { [key.name]: value } },
    );

  it.each([
    ['an agent', () => started(idle, thing), (tree) => tree.agent],
    ['an entity', () => holding(foe, thing), (tree) => tree.blackboard.get(foe)],
    ['in a list of entities', () => holding(foes, [thing]), (tree) => tree.blackboard.get(foes)[0]],
    ['in a set of entities', () => holding(foes, new Set([thing])), (tree) => [...tree.blackboard.get(foes)][0]],
    [
      'claimed',
      () => started(treeOf((b) => b.claim(thing).idle())),
      (tree) => tree.manager.holdersOf(thing)[0] && thing,
    ],
  ])('is refused without encode, and found again with it: %s', (_, start, find) => {
    const old = start();
    expect(() => load(old)).toThrow(NEVER_COPIED);
    expect(find(load(old, old.definition, naming(thing)))).toBe(thing);
  });

  it('is still known once after a load if it was perceived', () => {
    const [known, body] = [variable('known', []), { position: { x: 0, y: 0 } }];
    const old = started(
      new SpatialBuilder('Sentry')
        .perceive(() => [thing], { known, angle: 360 })
        .idle()
        .build(),
      body,
    );
    expect(() => load(old, old.definition, naming(body))).toThrow(NEVER_COPIED);
    const tree = load(old, old.definition, naming(body, thing));
    play(tree.manager, 2);
    expect(tree.blackboard.get(known)).toHaveLength(1);
  });

  it("is refused in one tree's snapshot if it is another tree's agent", () => {
    const tree = started(idle, 1, { variables: { friend: { best: thing } } });
    tree.manager.spawn(idle, thing);
    expect(() => tree.snapshot()).toThrow(NEVER_COPIED);
  });

  it('needs no encode if it is the world', () => {
    const [before, after] = [{}, {}].map((world) => new BehaviorManager({ world }));
    const snapshot = stored(before.spawn(idle, 1, { variables: { where: [before.world] } }).snapshot());
    expect(after.restore(snapshot, idle, 1).blackboard.get('where')[0]).toBe(after.world);
  });
});

describe('mapEntity', () => {
  const mapEntity = (id) => (id === 6 ? null : id + 100);
  const marked = (name, initial = null) => variable(name, initial, { entity: true });

  it.each([
    [
      [5, 6],
      [105, null],
    ],
    [Object.freeze([5]), [105]],
    [new Set([5, 6]), new Set([105])],
    [
      new Map([
        [5, 5],
        [6, 6],
      ]),
      new Map([[105, 5]]),
    ],
  ])('reaches the ids in %o', (value, expected) => {
    const old = started(
      treeOf((b) => b.declare(marked('seen')).idle()),
      0,
      { variables: { seen: value } },
    );
    const tree = load(old, old.definition, { mapEntity });
    expect(tree.blackboard.get('seen')).toEqual(expected);
    tree.reset();
    expect(tree.blackboard.get('seen')).toEqual(expected);
  });

  it.each([
    [5, 105],
    ['orc', 'orc100'],
    [[5], [105]],
    [-1, -1],
  ])('maps an initial value that may be an id: %j', (initial, expected) => {
    const old = started(treeOf((b) => b.declare(marked('boss', initial)).idle()));
    old.blackboard.get('boss');
    expect(load(old, old.definition, { mapEntity }).blackboard.get('boss')).toEqual(expected);
  });

  it.each([
    ['static', (inner) => inner],
    ['dynamic', (inner) => variable('job', inner)],
  ])('reaches a variable that a %s subtree binds to a marked one', (_, given) => {
    const [foe, target] = [marked('foe'), variable('target', null)];
    const inner = treeOf((b) => b.compare(foe, '!=', 0), 'Inner');
    const old = started(
      treeOf((b) => b.subtree(given(inner), { bind: [bind(foe, target)] })),
      0,
      { variables: { target: 5 } },
    );
    expect(load(old, old.definition, { mapEntity }).blackboard.get(target)).toBe(105);
  });

  it('reaches the events that wait in a queue', () => {
    const [who, damage] = [marked('who'), variable('damage', 0)];
    const old = started(
      treeOf((b) =>
        b
          .repeat()
          .sequence()
          .wait(2)
          .hasReceivedEvent('hit', { store: [who, damage], queueSize: 4 })
          .end(),
      ),
    );
    for (const id of [4, 5]) old.send('hit', id, 9);
    const tree = load(old, old.definition, { mapEntity });
    const heard = [];
    tree.blackboard.onChange(who, (id) => heard.push(id));
    play(tree.manager, 8);
    expect([heard, tree.blackboard.get(damage)]).toEqual([[104, 105], 9]);
  });

  it('reaches the ids that a loop has yet to visit, and those that a guard has seen', () => {
    const [foes, foe, boss] = [marked('foes'), marked('foe'), marked('boss')];
    const visits = [];
    const old = started(
      treeOf((b) =>
        b
          .blackboardGuard(boss, 'isSet', { abort: 'self', restartOnChange: true })
          .forEach(foes, foe)
          .sequence()
          .do('Visit', (_, context) => void visits.push(context.get(foe)))
          .wait(1)
          .end(),
      ),
      0,
      { variables: { foes: [1, 2, 3], boss: 9 } },
    );
    play(load(old, old.definition, { mapEntity }).manager, 8);
    expect(visits).toEqual([1, 102, 103]);
  });

  it('reaches a variable of a squad, a global, and one that only functions use', () => {
    const keys = [marked('ours'), variable('all', null, { entity: true, scope: 'global' }), marked('mine')];
    const old = started(idle, 0, { share: [new Blackboard([keys[0]])] });
    for (const key of keys) old.blackboard.set(key, 5);
    const tree = load(load(old, idle, { mapEntity }), idle, { mapEntity });
    expect(keys.map((key) => tree.blackboard.get(key))).toEqual([205, 205, 205]);
  });

  it('reaches old saves once the mark is added', () => {
    const old = started(idle, 0, { variables: { foe: 5 } });
    expect(
      load(
        old,
        treeOf((b) => b.declare(marked('foe')).idle()),
        { mapEntity },
      ).blackboard.get('foe'),
    ).toBe(105);
  });
});

describe("a semaphore's place is given back", () => {
  const holders = variable('holders', 0, { scope: 'global' });
  const work = treeOf((b) => b.semaphore(holders).idle(), 'Work');
  const worker = (fragment = () => {}) =>
    treeOf((b) => b.sequence().use(fragment).subtree(variable('job', work)).end());

  it.each([
    ['if a patch removes the semaphore', work, treeOf((b) => b.idle(), 'Work'), { ifChanged: 'adapt' }],
    ['if its tree restarts', worker(), worker((b) => b.idle()), { ifChanged: 'restart' }],
    ['if its agent is gone', worker(), worker(), { mapEntity: () => null }],
  ])('%s', (_, before, after, options) => {
    const { manager } = started(before);
    expect(manager.globals.get(holders)).toBe(1);
    manager.restoreAll(stored(manager.snapshot()), { definitions: [after], ...options });
    expect(manager.globals.get(holders)).toBe(0);
  });

  it('but not by a tree that is restored alone, beside the one that holds it', () => {
    const old = started(work);
    old.manager.restore(
      stored(old.snapshot()),
      treeOf((b) => b.idle(), 'Work'),
      2,
      { ifChanged: 'adapt' },
    );
    expect(old.manager.globals.get(holders)).toBe(1);
  });
});

it('restores one tree beside a live crowd, and changes nothing of theirs', () => {
  const [laps, alert] = [variable('laps', 0), variable('alert', 0, { scope: 'global' })];
  const walk = treeOf((b) => b.declare(alert).repeat().sequence().wait(2).addToVariable(laps).end());
  const runs = [false, true].map((restores) => {
    const first = started(walk);
    const { manager } = first;
    const snapshot = stored(first.snapshot());
    manager.globals.set(alert, 3);
    play(manager, 5);
    const back = restores ? manager.restore(snapshot, walk, 2) : undefined;
    play(manager, 2);
    return [stored(first.snapshot()), manager.globals.get(alert), back?.blackboard.get(laps), back?.time];
  });
  expect(runs[1]).toEqual([runs[0][0], 3, 1, 3]);
});
