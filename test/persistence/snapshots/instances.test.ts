import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { BehaviorManager, Blackboard, param, variable } from 'ticktree';
import { load, play, started, stored, treeOf, typed } from '../carry';

const Mover = typed(
  'mover',
  () => ({ at: new Vector3(), trail: [new Vector3(1, 1, 1)], counts: new Float32Array(2), big: new BigInt64Array(1) }),
  ({ at, trail, counts, big }) => {
    at.add(trail[0]);
    counts[1] += 0.5;
    big[0]--;
  },
);
const moving = treeOf((b) => b.action(Mover));
const stepping = (key, fragment = () => {}) =>
  treeOf((b) => b.use(fragment).action('Step', (_, context) => (context.get(key).addScalar(1), 'running')));

describe("a task's own vectors and typed arrays", () => {
  it('come back with their classes, save after save', () => {
    const tree = load(load(started(moving)));
    play(tree.manager, 1);
    const [{ at, counts, big }] = tree.findTasks(Mover);
    expect([at, counts, big]).toStrictEqual([new Vector3(2, 2, 2), new Float32Array([0, 1]), new BigInt64Array([-2n])]);
  });

  it('stay one object with a variable that holds them', () => {
    const old = started(moving);
    old.blackboard.set('goal', old.findTasks(Mover)[0].at);
    const tree = load(old);
    expect(tree.blackboard.get('goal')).toBe(tree.findTasks(Mover)[0].at);
  });

  it('come back in a dynamic subtree that decode gives', () => {
    const old = started(
      treeOf((b) => b.subtree(variable('job', null)), 'Outer'),
      1,
      { variables: { job: moving } },
    );
    const tree = load(old, old.definition, {
      encode: (value) => (value === moving ? 'job' : undefined),
      decode: () => moving,
    });
    play(tree.manager, 1);
    expect(tree.state).toBe('running');
  });

  it('get the fields that their class has gained', () => {
    const withClass = (Class) =>
      typed(
        'mover',
        () => ({ at: new Class() }),
        (task) => task.at.x++,
      );
    class Weighted extends Vector3 {
      weight = 4;
    }
    const [Before, After] = [withClass(Vector3), withClass(Weighted)];
    const tree = load(
      started(treeOf((b) => b.action(Before))),
      treeOf((b) => b.action(After)),
    );
    expect(tree.findTasks(After)[0].at).toStrictEqual(new Weighted(1, 0, 0));
  });

  it('do not hold up the load of a class that has lost them', () => {
    const dropped = [];
    load(
      started(moving),
      treeOf((b) => b.action(typed('mover'))),
      { onDropped: ({ field }) => dropped.push(field) },
    );
    expect(dropped).toEqual(['at', 'counts', 'big']);
  });

  it('are never turned into plain data quietly', () => {
    const owner = started(moving);
    const other = owner.manager.spawn(
      treeOf((b) => b.idle(), 'Other'),
      2,
      { variables: { goal: owner.findTasks(Mover)[0].at } },
    );
    const restore = (options) => new BehaviorManager().restore(stored(other.snapshot()), other.definition, 2, options);
    expect(() => restore()).toThrow('The variable "goal" holds an instance that the task "mover" made');
    expect(restore({ definitions: [moving] }).blackboard.get('goal')).toStrictEqual(new Vector3(1, 1, 1));
    const kinds = new Set();
    const plain = restore({ ifChanged: 'adapt', onDropped: ({ kind }) => kinds.add(kind) });
    expect([plain.blackboard.get('goal'), ...kinds]).toStrictEqual([{ x: 1, y: 1, z: 1 }, 'class']);
  });

  it('are refused if a typed array shares its buffer', () => {
    const Viewer = typed('viewer', () => ({ view: new Uint8Array(8).subarray(2) }));
    expect(() => started(treeOf((b) => b.action(Viewer))).snapshot()).toThrow('a typed array that shares its buffer');
  });
});

describe("a vector that a variable's function made", () => {
  it.each([
    ['declared', 'tree', true],
    ['undeclared', 'tree', false],
    ['a declared global', 'global', true],
    ['an undeclared global', 'global', false],
  ])('comes back with its class: %s', (_, scope, isDeclared) => {
    const key = variable('at', () => new Vector3(), { scope });
    const tree = load(load(started(stepping(key, (b) => isDeclared && b.declare(key)))));
    play(tree.manager, 1);
    expect(tree.blackboard.get(key)).toStrictEqual(new Vector3(2, 2, 2));
  });

  it('has to be declared if something else holds it', () => {
    const key = variable('at', () => new Vector3());
    const [loose, declared] = [stepping(key), stepping(key, (b) => b.declare(key))].map((each) => started(each));
    for (const { blackboard } of [loose, declared]) blackboard.set('goal', blackboard.get(key));
    expect(() => loose.snapshot()).toThrow(/"goal" holds an instance that the variable "at" made.*\.declare/);
    expect(load(declared).blackboard.get('goal')).toStrictEqual(new Vector3(1, 1, 1));
  });

  it('has to be declared in a squad, unless encode names the squad', () => {
    const key = variable('at', () => new Vector3());
    const squad = new Blackboard([key]);
    const old = started(stepping(key), 1, { share: [squad] });
    expect(() => load(old)).toThrow('The squad variable "at" holds an instance that the variable "at" made');
    const options = { encode: (value) => (value === squad ? 'red' : undefined), decode: () => new Blackboard([key]) };
    for (const tree of [
      load(old, old.definition, options),
      load(
        started(
          stepping(key, (b) => b.declare(key)),
          1,
          { share: [new Blackboard([key])] },
        ),
      ),
    ])
      expect(tree.blackboard.get(key)).toStrictEqual(new Vector3(1, 1, 1));
  });

  it('is still the global one after a tree that points at it is restored alone', () => {
    const key = variable('at', () => new Vector3(), { scope: 'global' });
    const old = started(stepping(key, (b) => b.declare(key)));
    old.blackboard.set('goal', old.blackboard.get(key));
    const tree = old.manager.restore(stored(old.snapshot()), old.definition, 2);
    expect(tree.blackboard.get('goal')).toBe(old.manager.globals.get(key));
  });
});

it.each(['tree', 'global'])('undoes what onAwake adds a second time to a variable of %s scope', (scope) => {
  const initial = () => ({ list: [], set: new Set(), map: new Map(), counts: new Uint8Array(1), at: new Vector3() });
  const [roll, emptied] = [variable('roll', initial, { scope }), variable('emptied', [], { scope })];
  class Enlist extends typed('base') {
    static meta = { type: 'enlist' };
    onAwake() {
      const { list, set, map, counts, at } = this.blackboard.get(roll);
      set.add(list.push(this.agent));
      map.set(++counts[0], at.x++);
      this.blackboard.get(emptied).push(1);
    }
  }
  const old = started(treeOf((b) => b.declare(roll, emptied).action(Enlist)));
  old.blackboard.get(emptied).pop();
  const { blackboard } = load(old);
  expect([blackboard.get(roll), blackboard.get(emptied)]).toStrictEqual([old.blackboard.get(roll), []]);
});

describe('any other instance', () => {
  const UP = new Vector3(0, 1, 0);

  it('is tuning if all agents share it', () => {
    const Aim = typed('aim', () => ({ up: UP, axis: param(UP) }));
    const key = variable('up', UP);
    const old = started(treeOf((b) => b.declare(key).action(Aim, { axis: UP })));
    old.blackboard.get(key);
    const tree = load(old);
    expect([tree.findTasks(Aim)[0].up === UP, tree.blackboard.get(key) === UP]).toEqual([true, true]);
  });

  it('is refused if it was made while the task ran', () => {
    const Cloner = typed('cloner', undefined, (task) => (task.goal = UP.clone()));
    expect(() => load(started(treeOf((b) => b.action(Cloner))))).toThrow(
      'the field "goal" holds an instance of Vector3',
    );
  });
});
