import { Action, BehaviorManager, event, param, SnapshotError, TreeBuilder, variable } from 'ticktree';
import { importMdsl } from 'ticktree/data';
import { checkpoint, rewind } from 'ticktree/rollback';
import { describe, expect, it } from 'vitest';

const idle = new TreeBuilder('Idle').idle().build();
const value = variable('value', null);

function holding(data, agent) {
  const manager = new BehaviorManager();
  const tree = manager.spawn(idle, agent, { variables: { value: data } });
  return { manager, tree };
}

describe('data that was changed in place', () => {
  const cycle = () => {
    const ring = { next: { name: 'b' } };
    ring.next.next = ring;
    return ring;
  };
  it.each([
    ['an array', () => [1, [2], { x: 3 }], (a) => (a[1].push(9), a[2].x++, a.shift())],
    ['a sparse array', () => Object.assign([], { 3: 'x' }), (a) => a.fill(0).push(1)],
    ['an array with a field', () => Object.assign([1], { cost: 3 }), (a) => (a.cost++, a.push(2))],
    ['an object', () => ({ a: 1, b: -0, c: NaN }), (o) => (delete o.a, (o.b = 0), (o.d = 1), (o.a = 2))],
    [
      'a map',
      () =>
        new Map([
          [{ k: 1 }, [1]],
          [2, 2],
        ]),
      (m) => (m.forEach((v, k) => v.pop?.() && k.k++), m.delete(2)),
    ],
    ['a set', () => new Set([1, 2]), (s) => (s.delete(1), s.add(1), s.add(3))],
    ['a cycle', cycle, (ring) => (ring.next.name = ring.next.next = 'c')],
    ['a frozen object', () => Object.freeze({ list: [1] }), (o) => o.list.pop()],
  ])('%s is put back, as often as asked', (_, make, change) => {
    const data = make();
    const { manager, tree } = holding(data);
    const mark = checkpoint(manager);
    for (let times = 0; times < 2; times++) {
      change(data);
      expect(data).not.toStrictEqual(make());
      tree.blackboard.set(value, 'replaced');
      rewind(manager, mark);
      expect(tree.blackboard.get(value)).toBe(data);
      expect(data).toStrictEqual(make());
      expect(Object.keys(data)).toEqual(Object.keys(make()));
      expect([...(data.keys?.() ?? [])]).toEqual([...(make().keys?.() ?? [])]);
    }
  });

  it('agents and what encode names are left alone', () => {
    class Door {
      id = 3;
      hits = 0;
    }
    const things = [{ hits: 0 }, new Door(), { id: 7, hits: 0 }, { hits: 0 }];
    const { manager } = holding(things, things[0]);
    const mark = checkpoint(manager, { encode: (thing) => thing.id });
    for (const thing of things) thing.hits++;
    rewind(manager, mark);
    expect(things.map(({ hits }) => hits)).toEqual([1, 1, 1, 0]);
  });
});

it('tasks keep their instances, and no hook or listener hears of a rewind', () => {
  const heard = [];
  class Count extends Action {
    total = param.inOut(0);
    steps = [];
    onUpdate() {
      this.steps.push(this.total.value++);
      this.late = true;
      return 'running';
    }
  }
  for (const hook of ['onAwake', 'onStart', 'onAbort', 'onEnd', 'onDestroy'])
    Count.prototype[hook] = () => heard.push(hook);
  const manager = new BehaviorManager();
  const definition = new TreeBuilder('Count').action(Count).build();
  const tree = manager.spawn(definition);
  const [task] = tree.findTasks(Count);
  const hit = event('hit');
  tree.on(hit, () => heard.push('hit'));
  tree.blackboard.onChange(value, () => heard.push('change'));
  const mark = checkpoint(manager);

  manager.update(1);
  tree.blackboard.set(value, 1);
  const newcomer = manager.spawn(definition);
  tree.destroy();
  heard.length = 0;
  rewind(manager, mark);

  expect(heard).toEqual([]);
  expect(manager.trees).toEqual([tree]);
  expect([tree.state, tree.time, newcomer.state]).toEqual(['running', 0, 'destroyed']);
  expect(tree.findTasks(Count)[0]).toBe(task);
  expect([task.steps, task.total.value, 'late' in task]).toEqual([[], 0, false]);
  tree.send(hit);
  tree.blackboard.set(value, 2);
  expect(heard).toEqual(['hit', 'change']);
});

it('a task with private fields is rewound through onSave and onRestore', () => {
  class Secret extends Action {
    #marks = [];
    onUpdate() {
      this.#marks.push(this.time);
      return 'running';
    }
    onSave() {
      return this.#marks;
    }
    onRestore(marks) {
      this.#marks = marks;
    }
  }
  const manager = new BehaviorManager();
  const [task] = manager.spawn(new TreeBuilder('Secret').action(Secret).build()).findTasks(Secret);
  manager.update(1);
  const mark = checkpoint(manager);
  for (let times = 0; times < 2; times++) {
    manager.update(1);
    rewind(manager, mark);
    expect(task.onSave()).toEqual([1]);
  }
});

describe('work in flight', () => {
  const never = () => new Promise(() => {});
  class Keeps extends Action {
    onUpdate() {
      this.jobs = [never()];
      return 'running';
    }
  }
  it.each([
    ['an async task', (tree) => tree.async('Load', never), 'Busy > Load'],
    [
      'a coroutine',
      (tree) =>
        tree.coroutine('Dance', function* () {
          yield 5;
        }),
      'Busy > Dance',
    ],
    ['a promise in a field', (tree) => tree.action(Keeps), 'Busy > Keeps'],
    [
      'a promise in a variable',
      (tree) => tree.do('Set', (_, context) => context.set(value, never())),
      'Busy: the variable "value"',
    ],
  ])('%s is refused by name, and the checkpoint to reuse stays good', (_, add, name) => {
    const manager = new BehaviorManager();
    const tree = manager.spawn(add(new TreeBuilder('Busy')).build());
    const mark = checkpoint(manager);
    manager.update(1);
    expect(() => checkpoint(manager, { reuse: mark })).toThrow(SnapshotError);
    expect(() => checkpoint(manager, { reuse: mark })).toThrow(`${name} has work in flight`);
    rewind(manager, mark);
    expect(tree.time).toBe(0);
  });

  it('that began after the checkpoint is dropped, and starts afresh', async () => {
    const finishers = [];
    const steps = [];
    const definition = new TreeBuilder('Busy')
      .parallel()
      .async('Load', () => new Promise((resolve) => finishers.push(resolve)), { id: 'load' })
      .coroutine('Dance', function* () {
        for (let step = 0; ; step++) yield void steps.push(step);
      })
      .end()
      .build();
    const manager = new BehaviorManager();
    const tree = manager.spawn(definition);
    const mark = checkpoint(manager);
    manager.update(1);
    rewind(manager, mark);
    manager.update(1);
    finishers[0]();
    await Promise.resolve();
    await Promise.resolve();
    manager.update(1);
    expect([finishers.length, tree.statusOf('load'), steps]).toEqual([2, 'running', [0, 0, 1]]);
  });

  it('is not what a running MDSL action has, until it returns a promise', () => {
    const agent = { answer: undefined, Work: () => agent.answer };
    const manager = new BehaviorManager();
    manager.spawn(importMdsl('root { action [Work] }'), agent);
    manager.update(1);
    const mark = checkpoint(manager);
    agent.answer = never();
    manager.update(1);
    expect(() => checkpoint(manager)).toThrow('work in flight');
    rewind(manager, mark);
    expect(() => checkpoint(manager)).not.toThrow();
  });
});

it('says what is wrong with its arguments', () => {
  const manager = new BehaviorManager();
  expect(() => checkpoint({})).toThrow('checkpoint takes a BehaviorManager, not an object.');
  expect(() => checkpoint(manager, { reus: 1 })).toThrow('"reuse"');
  expect(() => rewind(manager, manager.snapshot())).toThrow('rewind takes what checkpoint() returned');
  expect(() => rewind(manager, checkpoint(new BehaviorManager()))).toThrow('another manager');
  manager.spawn(new TreeBuilder('Eager').do('Mark', () => checkpoint(manager)).build());
  expect(() => manager.update(1)).toThrow('Call it between frames.');
});
