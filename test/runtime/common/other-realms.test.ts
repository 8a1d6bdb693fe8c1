import { runInNewContext as foreign } from 'node:vm';
import { expect, test } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { importBehavior3, loadTree, saveTree } from 'ticktree/data';
import { loadRecording, record, saveRecording } from 'ticktree/debug';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';

const BAG = '({ gold: 1, list: [{ a: 1 }], map: new Map([["k", [2]]]), set: new Set([3]) })';
const localBag = () => ({ gold: 1, list: [{ a: 1 }], map: new Map([['k', [2]]]), set: new Set([3]) });
const idle = new TreeBuilder('T').idle().build();
const bag = variable('bag', null);

function holding(value) {
  const manager = new BehaviorManager({ seed: 1 });
  const tree = manager.spawn(idle);
  tree.blackboard.set(bag, value);
  return { manager, tree };
}

test('each agent gets its own copy of an initial value', () => {
  const key = variable('purse', foreign('({ coins: [{ worth: 1 }] })'));
  const manager = new BehaviorManager();
  const [rich, poor] = [manager.spawn(idle), manager.spawn(idle)];
  rich.blackboard.get(key).coins[0].worth = 9;
  expect(poor.blackboard.get(key).coins[0].worth).toBe(1);
});

test('snapshots and checksums are those of the same data made here', () => {
  const [theirs, ours] = [holding(foreign(BAG)), holding(localBag())];
  expect(theirs.tree.snapshot()).toEqual(ours.tree.snapshot());
  expect(checksum(theirs.manager)).toBe(checksum(ours.manager));
});

test('a snapshot that was parsed elsewhere is restored', () => {
  const text = JSON.stringify(holding(localBag()).tree.snapshot());
  const tree = new BehaviorManager().restore(foreign(`(${text})`), idle);
  expect(tree.blackboard.get(bag)).toEqual(localBag());
});

test('a rewind puts the contents back', () => {
  const value = foreign(BAG);
  const { manager } = holding(value);
  const saved = checkpoint(manager);
  value.gold = value.list[0].a = 0;
  value.map.clear();
  value.set.add(4);
  rewind(manager, saved);
  expect(structuredClone(value)).toEqual(localBag());
});

test.each(['class Map {}', 'class Bag extends Map {}', 'class Path extends Array {}', 'class Npc {}'])(
  'an instance of %s is not data',
  (source) => expect(() => holding(foreign(`new (${source})()`)).tree.snapshot()).toThrow('holds an instance of'),
);

test('the loaders take objects and bytes, and name a promise', () => {
  const { manager } = holding(1);
  const recorder = record(manager);
  manager.update(1);
  for (const [text, again] of [
    [saveTree(idle), (input) => saveTree(loadTree(input))],
    [saveRecording(recorder), (input) => saveRecording(loadRecording(input))],
  ]) {
    const bytes = foreign('Uint8Array.from(bytes)', { bytes: Buffer.from(text) });
    for (const input of [foreign(`(${text})`), bytes, bytes.buffer]) expect(again(input)).toBe(again(text));
    expect(() => again(foreign('Promise.resolve()'))).toThrow('not a promise');
  }
});

test('a behavior3 tree cannot call what every object inherits', () => {
  const nodes = { a: { id: 'a', name: 'isPrototypeOf' } };
  const custom_nodes = [{ name: 'isPrototypeOf', category: 'condition' }];
  const manager = new BehaviorManager();
  manager.spawn(importBehavior3({ root: 'a', nodes, custom_nodes }), foreign('({})'));
  expect(() => manager.update(1)).toThrow('no method');
});
