import { expect, it } from 'vitest';
import { TreeBuilder, TreeDefinition } from 'ticktree';
import { decode, definitions, everything, newManager, Npc, read, readAll, registry, traceOf } from './game';

const pinned = (name, folder?: string) => read(`${name}.trace.txt`, folder).trimEnd().split('\n');

function restoredTree() {
  const manager = newManager();
  manager.restore(JSON.parse(read('tree-snapshot.json')), everything, new Npc(), { decode, definitions });
  return manager;
}

function restoredManager(snapshot = JSON.parse(read('manager-snapshot.json'))) {
  const manager = newManager();
  manager.restoreAll(snapshot, { decode, definitions });
  return manager;
}

it('goes on from a tree snapshot of version 1 as version 1 did', () => {
  expect(traceOf(restoredTree())).toEqual(pinned('tree-snapshot'));
});

it('goes on from a manager snapshot of version 1 as version 1 did', () => {
  expect(traceOf(restoredManager())).toEqual(pinned('manager-snapshot'));
});

it('goes on from a manager snapshot of version 2 as version 2 did', () => {
  const manager = restoredManager(JSON.parse(read('manager-snapshot.json', 'v2')));
  const { sparse, bare, frozen, leader } = manager.trees[0].blackboard.get('odd');
  expect([Object.keys(sparse), Object.getPrototypeOf(bare), Object.isFrozen(frozen)]).toEqual([
    ['2', 'cost'],
    null,
    true,
  ]);
  expect(leader).toBe(manager.trees[1]);
  expect(traceOf(manager)).toEqual(pinned('manager-snapshot', 'v2'));
});

it('goes on from a tree snapshot of version 2 as version 2 did', () => {
  const manager = newManager();
  manager.restore(JSON.parse(read('tree-snapshot.json', 'v2')), everything, new Npc(), { decode, definitions });
  expect(traceOf(manager)).toEqual(pinned('tree-snapshot', 'v2'));
});

it('adapts a snapshot of version 1 to an edited tree', () => {
  const { root } = new TreeBuilder('Wrapper').returnSuccess().idle().build();
  const edited = TreeDefinition.from({ ...everything.source, root: { ...root, children: [everything.root] } });
  const dropped = [];
  const options = { decode, definitions, ifChanged: 'adapt' as const, onDropped: (each) => dropped.push(each.message) };
  const adapted = newManager().restore(JSON.parse(read('tree-snapshot.json')), edited, new Npc(), options);
  const [plain] = restoredTree().trees;
  expect(dropped).toEqual([]);
  expect(edited.tasks.slice(1).map(({ id }) => adapted.statusOf(id))).toEqual(
    everything.tasks.map(({ id }) => plain.statusOf(id)),
  );
});

it.each([restoredTree, restoredManager])('reads every kind of value (%#)', (restored) => {
  const bag = restored().trees[0].blackboard.get('bag');
  const [, ring] = bag.keys();
  expect(bag.get('numbers')).toEqual([Infinity, -Infinity, NaN, -0, 2n ** 70n, undefined]);
  expect(ring.self).toBe(ring);
  expect(bag.get(ring)).toEqual(new Set([ring, 'text']));
  expect(bag.get('friend')).toStrictEqual(Object.assign(new Npc(), { hunger: 7 }));
});

it('reads squads, globals, settings, states and errors', () => {
  const { trees, globals } = restoredManager();
  const [worker, walker] = trees;
  expect(worker.squads[0]).toBe(walker.squads[0]);
  expect([worker.squads[0].get('holders'), globals.get('weather')]).toEqual([1, 'rain']);
  expect(trees.slice(5).map(({ state }) => state)).toEqual(['error', 'running', 'paused', 'finished', 'idle']);
  expect(trees[5].error.message).toContain('No root is named "Lost"');
  expect([trees[6].settings.group, trees[6].updateInterval, trees[7].enabled]).toEqual(['reserve', 1, false]);
});

// A changed key of a field that is set before it is read would change no trace today, but might in a later release.
it('has the fields of every built-in in a manager snapshot, under the keys that they still have', () => {
  const trees = [read('manager-snapshot.json'), ...readAll('-snapshot.json')].flatMap((text) => {
    const { trees = [], shapes, objects } = JSON.parse(text);
    return trees.map((tree) => ({ ...tree, shapes, objects }));
  });
  const inFile = new Set();
  for (const { shape, tasks, shapes, objects } of trees) {
    for (const [index, { saved }] of Object.entries(tasks)) {
      const [type] = shapes[shape][Number(index) + 1].replace(/^cooldownGuard\b/, 'cooldown').split(' ');
      const entry = saved ? objects[saved[0]] : [];
      for (let at = 1; at < entry.length; at += 2) inFile.add(`${type}.${entry[at]}`);
    }
  }
  const inCode = registry.tasks
    .filter(({ builtIn, taskClass }) => builtIn && !(Object.hasOwn(taskClass, 'stateless') && taskClass.stateless))
    .flatMap(({ type, taskClass, params }) => {
      const task = new taskClass();
      return Object.keys(task)
        .filter((field) => !params.some(({ name }) => name === field))
        .map((field) => `${type}.${field}`);
    });
  expect(inCode.length).toBeGreaterThan(80);
  // These keys are newer than the files, which load with their defaults.
  expect(inCode.filter((name) => !inFile.has(name))).toEqual([
    'states.args',
    'states.ages',
    'states.dropped',
    'waitForEvent.latch',
    'perceive.waiting',
  ]);
});
