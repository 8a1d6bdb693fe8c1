import { Quaternion, Vector3 } from 'three';
import { Action, BehaviorManager, param, TreeBuilder, variable } from 'ticktree';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { describe, expect, it } from 'vitest';
import { idle, withTask } from './support';

class Tally extends Map {
  total = 0;
}

const holding = (make) =>
  class Holder extends Action {
    value = make();
    onUpdate() {
      return 'running';
    }
  };

const HOMES = {
  "a task's field": (make) => {
    const { manager, task } = withTask(holding(make));
    return { manager, read: () => task.value };
  },
  "a param's default": (make) => {
    const { manager, task } = withTask(holding(() => param(make())));
    return { manager, read: () => task.value.value };
  },
  "a variable's function": (make) => {
    const [manager, key] = [new BehaviorManager(), variable('value', make)];
    const { blackboard } = manager.spawn(idle);
    return { manager, read: () => blackboard.get(key) };
  },
};

describe.each(Object.entries(HOMES))('made by %s,', (_, home) => {
  it.each([
    ['a Vector3', () => new Vector3(1, 2, 3), (vector) => vector.addScalar(1)],
    ['a Quaternion', () => new Quaternion(), (turn) => turn.set(0, 1, 0, 0)],
    ['a vector in a list', () => ({ path: [new Vector3(), new Vector3()] }), ({ path }) => path[1].x++],
    ['a vector in a map', () => new Map([['goal', new Vector3()]]), (map) => map.get('goal').y--],
    ['a Float32Array', () => Float32Array.of(0.1, NaN), (array) => array.reverse()],
    ['a Uint8Array', () => new Uint8Array(100), (array) => array[99]++],
    ['a BigInt64Array', () => BigInt64Array.of(2n ** 60n), (array) => array[0]++],
    ['a subclass of Map', () => new Tally(), (tally) => tally.total++],
    ["a list in such a map's field", () => Object.assign(new Tally(), { log: [] }), (tally) => tally.log.push(1)],
    [
      'an array with billions of places',
      () => Object.assign([], { 4e9: 1 }),
      (array) => (array[7] = delete array[4e9]),
    ],
    ['a large grid', () => Array.from({ length: 6000 }, () => ({ seen: false })), (grid) => (grid[5999].seen = true)],
    ['a deep chain', () => JSON.parse(`${'['.repeat(12)}${']'.repeat(12)}`), (chain) => deepest(chain).push(1)],
  ])('%s is hashed, and rewound in place', (_, make, change) => {
    const { manager, read } = home(make);
    const value = read();
    const [sum, mark] = [checksum(manager), checkpoint(manager)];
    change(value);
    expect(checksum(manager)).not.toBe(sum);
    rewind(manager, mark);
    expect(read()).toBe(value);
    expect(dataOf(value)).toEqual(dataOf(make()));
    expect(checksum(manager)).toBe(sum);
  });

  class Dice {
    #state = 1;
    roll() {
      return this.#state++;
    }
  }
  it.each([
    ['Dice', () => new Dice()],
    ['Date', () => new Date(0)],
    ['WeakMap', () => new WeakMap()],
    ['DataView', () => new DataView(new ArrayBuffer(8))],
  ])('a %s, whose state cannot be seen, is refused', (name, make) => {
    const { manager, read } = home(make);
    read();
    for (const look of [checkpoint, checksum]) expect(() => look(manager)).toThrow(`holds an instance of ${name}.`);
  });
});

const deepest = (chain) => (chain[0] ? deepest(chain[0]) : chain);
const dataOf = (value) => [Object.entries(value), value instanceof Map && [...value]];

it("a vector that took another's place gives way to the first again", () => {
  const { manager, task } = withTask(holding(() => new Vector3()));
  const [first, mark] = [task.value, checkpoint(manager)];
  task.value = first.setX(1).clone();
  for (const look of [checkpoint, checksum]) expect(() => look(manager)).toThrow("make it in the task's constructor");
  rewind(manager, mark);
  expect(task.value).toBe(first);
  expect(first.x).toBe(0);
});

it('an instance that all agents share is left alone', () => {
  const [inField, inParam, inVariable] = [new Vector3(), new Vector3(), new Vector3()];
  class Aim extends holding(() => inField) {
    target = param.required();
  }
  const { manager, tree } = withTask(Aim, { target: inParam });
  tree.blackboard.get(variable('home', inVariable));
  tree.blackboard.set('goal', inParam);
  const mark = checkpoint(manager);
  for (const vector of [inField, inParam, inVariable]) vector.x = 1;
  rewind(manager, mark);
  expect([inField.x, inParam.x, inVariable.x]).toEqual([1, 1, 1]);
});

it('so is one that constructors pick up, though it was another when the tree was built', () => {
  let scene = new Vector3();
  const manager = new BehaviorManager();
  const Late = holding(() => scene);
  const definition = new TreeBuilder('Late').action(Late).build();
  scene = new Vector3();
  for (const id of [0, 1]) manager.spawn(definition, id);
  const mark = checkpoint(manager);
  scene.x = 1;
  rewind(manager, mark);
  expect(scene.x).toBe(1);
});

it('a typed array whose buffer has been given away does not spoil the rest of a rewind', () => {
  const { manager, task } = withTask(holding(() => [{ hits: 0 }, Float64Array.of(7), new Float64Array(4)]));
  const mark = checkpoint(manager);
  const [plain, kept, { buffer }] = task.value;
  plain.hits = kept[0] = 1;
  structuredClone(buffer, { transfer: [buffer] });
  rewind(manager, mark);
  expect([plain.hits, kept[0]]).toEqual([0, 7]);
});
