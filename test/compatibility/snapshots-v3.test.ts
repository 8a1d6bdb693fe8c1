import { describe, expect, it } from 'vitest';
import { Npc, errand, read, registry, traceOf } from './game';
import { decode, definitions, kit, kitWith, newManager, Point, world } from './game-v3';

const stored = (name) => JSON.parse(read(`${name}-snapshot.json`, 'v3'));
const options = { decode, definitions };
const RESTORES = {
  tree: (manager) => manager.restore(stored('tree'), kit, new Npc(), options),
  manager: (manager) => manager.restoreAll(stored('manager'), options).find(({ definition }) => definition === kit),
};

describe.each(Object.entries(RESTORES))('a %s snapshot of version 3', (name, restore) => {
  it('goes on as version 3 did', () => {
    const pinned = read(`${name}-snapshot.trace.txt`, 'v3').trimEnd().split('\n');
    expect(traceOf(restore(newManager()).manager)).toEqual(pinned);
  });

  it('gives back every kind of value', () => {
    const tree = restore(newManager());
    const { map, bare, frozen, bell, self, plan, world: found, ...rest } = tree.blackboard.get('things');
    const [[ring, set]] = map;
    expect(rest).toStrictEqual({
      numbers: [Infinity, -Infinity, NaN, -0, 2n ** 70n, undefined],
      sparse: Object.assign([], { 2: 'x', cost: 1 }),
      bytes: new Int16Array([1, -2]),
      gone: null,
      friend: Object.assign(new Npc(), { hunger: 7 }),
    });
    expect([Object.getPrototypeOf(bare), Object.isFrozen(frozen), bell.name]).toEqual([null, true, 'bell']);
    expect([ring.self === ring, set.has(ring), self === tree, plan === errand, found === world]).not.toContain(false);
    expect(tree.blackboard.get('home')).toBeInstanceOf(Point);
  });
});

it('knows from the marks of version 3 what is tuning, what was changed and what is an entity', () => {
  const { blackboard } = newManager().restore(stored('tree'), kitWith(1), new Npc(), {
    ...options,
    mapEntity: (id) => id + 100,
  });
  expect(['damage', 'marks', 'foe'].map((name) => blackboard.get(name))).toEqual([{ damage: 1 }, ['mark'], 107]);
});

/** The files have these only at their defaults. Their names are pinned in `saved-keys.test.ts`, or are public. */
const LEFT_AT_DEFAULT = [
  'states.dropped',
  'cooldown.abortsOn',
  'utilitySelector.previousFailures',
  'utilitySelector.forced',
  'hasReceivedEvent.abortsOn',
  'moveTo.stride',
  'patrol.stride',
  'patrolWithin.stride',
  'flee.stride',
  'mdsl.action.isUnderway',
  'mdsl.condition.abortsOn',
  'mdsl.condition.isUnderway',
  'mdsl.missingBranch.isUnderway',
];

// Version 3 leaves out a built-in's field while it has its default, so the files have each at a time when it has not.
it('has the fields of the built-ins in a snapshot of version 3, under the keys that they still have', () => {
  const inFiles = new Set();
  for (const { trees, shapes } of ['manager', 'choosing', 'events', 'noise'].map(stored)) {
    for (const { shape, tasks } of trees) {
      for (const [index, { fields = {} }] of Object.entries(tasks))
        for (const field of Object.keys(fields)) inFiles.add(`${shapes[shape].tasks[index].type}.${field}`);
    }
  }
  const inCode = registry.tasks
    .filter(({ builtIn, taskClass }) => builtIn && !(Object.hasOwn(taskClass, 'stateless') && taskClass.stateless))
    .flatMap(({ type, taskClass, params }) =>
      Object.keys(new taskClass()).flatMap((field) =>
        params.some(({ name }) => name === field) ? [] : `${type}.${field}`,
      ),
    );
  expect(inCode.length).toBeGreaterThan(80);
  expect(inCode.filter((name) => !inFiles.has(name))).toEqual(LEFT_AT_DEFAULT);
});
