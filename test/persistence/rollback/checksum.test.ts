import { Action, BehaviorManager, Blackboard, TreeBuilder, variable } from 'ticktree';
import { checkpoint, checksum, fingerprint, firstDifference } from 'ticktree/rollback';
import { expect, it } from 'vitest';

const health = variable('health', 10);
const route = variable('route', () => [{ x: 1 }]);
const alarm = variable('alarm', false, { scope: 'global' });
const guard = new TreeBuilder('Guard').repeat(5, { id: 'laps' }).cooldown(0.05).wait(0.75).build();

function game(inEachFrame = () => {}) {
  const manager = new BehaviorManager({ seed: 3 });
  manager.update(0.37);
  const trees = [0, 1].map((id) => manager.spawn(guard, id));
  for (let frame = 0; frame < 12; frame++) {
    inEachFrame(trees[1], manager);
    manager.update(0.1);
  }
  return { manager, trees };
}

const differenceOf = (a, b) => firstDifference(JSON.parse(JSON.stringify(fingerprint(a))), fingerprint(b));

it('does not depend on what was read', () => {
  const withHud = game((tree, manager) => {
    void [tree.time, tree.blackboard.get(route), tree.blackboard.get(health), manager.globals.get(alarm)];
    void [manager.snapshot(), checksum(manager), tree.drawGizmos({})];
  });
  expect(differenceOf(withHud.manager, game().manager)).toBeUndefined();
  expect(checksum(withHud.manager)).toBe(checksum(game().manager));
});

it('is the same for a manager that was restored', () => {
  const { manager } = game();
  const copy = new BehaviorManager();
  copy.restoreAll(JSON.parse(JSON.stringify(manager.snapshot())), { definitions: [guard] });
  for (let frame = 0; frame < 30; frame++) {
    expect(differenceOf(manager, copy), `frame ${frame}`).toBeUndefined();
    for (const peer of [manager, copy]) peer.update(0.1);
  }
});

it.each([
  ['Guard #1', 'variable "health"', [undefined, '9'], (tree) => tree.blackboard.set(health, 9)],
  ['Guard #1', 'variable "route"', [undefined, '[an object]'], (tree) => tree.blackboard.get(route)[0].x++],
  ['The globals', 'variable "alarm"', [undefined, 'true'], (tree) => tree.blackboard.set(alarm, true)],
  ['Guard #1', 'existence', ['exists', undefined], (tree) => tree.destroy()],
  ['Guard #1', 'Guard > repeat (laps): state of the tree', ['"running"', '"paused"'], (tree) => tree.pause()],
])('a drift in %s is found at %s', (tree, field, values, drift) => {
  const [first, second] = [game(), game()];
  drift(second.trees[1]);
  expect(checksum(second.manager)).not.toBe(checksum(first.manager));
  expect(differenceOf(first.manager, second.manager)).toEqual({ tree, field, values });
});

it('tells apart values that only look alike, and not the order of fields', () => {
  const sumWith = (value, options) => {
    const manager = new BehaviorManager();
    manager.globals.set('value', value);
    return checksum(manager, options);
  };
  const values = [
    0,
    -0,
    '0',
    0n,
    0.1 + 0.2,
    0.3,
    null,
    undefined,
    NaN,
    [],
    {},
    [[]],
    [[], []],
    new Set(),
    new Map(),
    [undefined],
    new Array(1),
  ];
  expect(new Set(values.map((value) => sumWith(value))).size).toBe(values.length);
  expect(sumWith({ a: 1, b: 2 })).toBe(sumWith({ b: 2, a: 1 }));
  const encode = (thing) => thing.id;
  expect(sumWith({ id: 1, frame: 5 }, { encode })).toBe(sumWith({ id: 1, frame: 6 }, { encode }));
  expect(sumWith({ id: 1 }, { encode })).not.toBe(sumWith({ id: 2 }, { encode }));
});

it('runs no function of a variable, read or not', () => {
  let calls = 0;
  const keys = ['tree', 'global'].flatMap((scope) => [
    variable(`${scope} number`, () => ++calls, { scope }),
    variable(`${scope} list`, () => [++calls], { scope }),
  ]);
  const manager = new BehaviorManager();
  const tree = manager.spawn(
    new TreeBuilder('T')
      .declare(...keys)
      .idle()
      .build(),
    0,
    { share: [new Blackboard([keys[0]])] },
  );
  for (const key of keys) {
    const before = calls;
    void [checksum(manager), fingerprint(manager), checkpoint(manager)];
    expect(calls).toBe(before);
    tree.blackboard.get(key);
  }
  expect(calls).toBe(keys.length);
});

it("is the same whether a variable was set to its initial value or never set, be it a tree's, a squad's or global", () => {
  const morale = variable('morale', 5);
  const manager = new BehaviorManager();
  const definition = new TreeBuilder('T').declare(health, morale, alarm).idle().build();
  const { blackboard } = manager.spawn(definition, 0, { share: [new Blackboard([morale])] });
  const sum = checksum(manager);
  for (const key of [health, morale, alarm]) {
    blackboard.set(key, 99);
    expect(checksum(manager)).not.toBe(sum);
    blackboard.set(key, key.initial);
    expect(checksum(manager)).toBe(sum);
  }
});

it.each([
  ['runs', () => 'running'],
  ['has thrown', (task) => task.missing()],
])('has no class name in it, for a task that %s in a dynamic subtree', (_, update) => {
  const [plain, minified] = ['Chase', 'q'].map((name) => {
    class Chase extends Action {
      steps = 0;
      onUpdate() {
        this.steps++;
        return update(this);
      }
    }
    const job = new TreeBuilder('Job').action(Object.defineProperty(Chase, 'name', { value: name })).build();
    const manager = new BehaviorManager({ onError() {} });
    manager.spawn(new TreeBuilder('Guard').subtree(variable('job', () => job)).build());
    manager.update(1);
    return [checksum(manager), fingerprint(manager)];
  });
  expect(minified).toEqual(plain);
});

it('is the same after a swap to an equal tree, at any frame', () => {
  const build = () => new TreeBuilder('T').repeat().parallel().timeLimit(0.5).idle().wait(0.35).end().build();
  const [swapped, kept] = [0, 1].map(() => new BehaviorManager().spawn(build()));
  for (const seconds of [0.3, 0.1, 0.3, 0.15, 0.1, 0.3, 0.05, 0.3]) {
    swapped.swap(build());
    expect(differenceOf(swapped.manager, kept.manager)).toBeUndefined();
    for (const { manager } of [swapped, kept]) manager.update(seconds);
  }
});

it('tells which tree goes first after a frame that ran out of its budget', () => {
  const busy = new TreeBuilder('Busy').action('Work', () => 'running').build();
  const [first, second] = [2, 3].map((frames) => {
    const manager = new BehaviorManager();
    for (const id of [0, 1]) manager.spawn(busy, id);
    while (frames--) manager.update(0, { maxTrees: 1 });
    return manager;
  });
  expect(differenceOf(first, second)?.field).toBe('first tree of the next frame');
});

it('hashes cycles and chains of any depth', () => {
  const sumWith = (last) => {
    const manager = new BehaviorManager();
    const tail = { last };
    let head = tail;
    for (let count = 0; count < 20_000; count++) head = { next: head };
    manager.globals.set('ring', (tail.next = head));
    return checksum(manager);
  };
  expect([sumWith(1), sumWith(2)].map((sum) => sum === sumWith(1))).toEqual([true, false]);
});
