// A compiled tree and a loaded one are the same to a run, to saves, to swaps, to checksums and to the inspector.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { BehaviorManager, variable } from 'ticktree';
import { CoreManager } from 'ticktree/core';
import { expression, loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { checksum } from 'ticktree/rollback';
import * as spatial from 'ticktree/spatial';
import { viewOf } from '../../../src/debug/view/tree-view';
import { registryFor } from '../../data/files/support';
import { randomFrom } from '../../model/random';
import { PLACES } from '../../properties/choosing-makers';
import { decorator, leaf } from '../../properties/maker-kinds';
import { alarm, mood } from '../../properties/probes';
import { randomTree } from '../../properties/random-tree';
import { TASK_MAKERS } from '../../properties/task-makers';
import { Witness } from '../../support/witness';
import { bothWays } from './support';

const SEEDS = Number(process.env.SEEDS ?? 150);

const TARGETS = [{ x: 2, y: 0, z: 1 }, expression('world.goal')];
const SPEEDS = [2, expression('mood + 1', [mood])];
const points = variable('points', []);
const seen = variable('seen', false);
const place = (word, Class, options) => leaf(() => [word, Class], { options });
const makers = {
  ...TASK_MAKERS,
  moveTo: place('action', spatial.MoveTo, { target: TARGETS, speed: SPEEDS }),
  flee: place('action', spatial.Flee, { threat: TARGETS, distance: [4], speed: SPEEDS }),
  patrol: place('action', spatial.Patrol, { waypoints: [[TARGETS[0], { x: 0, y: 0, z: 0 }]], speed: SPEEDS }),
  patrolWithin: place('action', spatial.PatrolWithin, { radius: SPEEDS }),
  turnToFace: place('action', spatial.TurnToFace, { target: TARGETS }),
  ringPoints: place('action', spatial.RingPoints, { store: [points], radius: SPEEDS }),
  gridPoints: place('action', spatial.GridPoints, { store: [points], radius: [1] }),
  canSee: place('condition', spatial.CanSee, { target: TARGETS }),
  isWithinDistance: place('condition', spatial.IsWithinDistance, { target: TARGETS, distance: SPEEDS }),
  perceiveFoes: decorator(() => ['decorator', spatial.Perceive], {
    options: { candidates: [expression('world.foes')], isVisible: [seen] },
  }),
};

const world = { goal: { x: -3, y: 0, z: 2 }, foes: [{ position: { x: 0, y: 0, z: 3 } }] };

/** `before(frame, manager, kit)` gives the manager for each frame. The result has each frame's statuses, save and checksum. */
function play(seed, { ids, plans }, definition, before = (_frame, manager, _kit) => manager) {
  const { pick, chance } = randomFrom(~seed);
  const body = () => ({ position: { x: 0, y: 0, z: 0 }, forward: { x: 0, y: 0, z: 1 } });
  const agents = [seed, seed + 1].map((each) => Object.assign(new Witness(each), body()));
  const lines = [];
  const options = { world, logger: (line) => lines.push(line), onError: (error) => lines.push(error.message) };
  const inner = plans.flatMap(({ choices }) => choices.filter(Boolean));
  const objects = [...agents, ...PLACES, ...inner, world.goal, world.foes, ...world.foes];
  const encode = (value) => {
    // A tree from a file has its own copy of each place.
    const object = objects.indexOf(PLACES.find((each) => isDeepStrictEqual(each, value)) ?? value);
    return object < 0 ? undefined : { object };
  };
  const kit = {
    reload(old, into) {
      const fresh = new BehaviorManager(options);
      const snapshot = JSON.parse(JSON.stringify(old.snapshot({ encode, inFlight: 'restart' })));
      fresh.restoreAll(snapshot, { decode: ({ object }) => objects[object], definitions: [into, ...inner] });
      return fresh;
    },
  };
  let manager = new BehaviorManager({ ...options, seed });
  for (const agent of agents) manager.spawn(definition, agent, { group: 'crowd' });
  for (let frame = 0; frame < 8; frame++) {
    const tree = pick(manager.trees);
    if (chance(0.2)) tree.send(alarm);
    if (chance(0.2)) tree.blackboard.set(mood, pick([0, 1, 2]));
    manager = before(frame, manager, kit);
    manager.update(0.25);
    for (const each of manager.trees) lines.push(`${each.state} ${ids.map((id) => each.statusOf(id))}`);
    lines.push(JSON.stringify(manager.snapshot({ encode, inFlight: 'restart' })), checksum(manager, { encode }));
  }
  return [lines, agents.map(({ log, position }) => [log, position])];
}

test('random trees over the whole catalogue', async () => {
  const types = new Set();
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = randomTree(seed, undefined, { makers });
    const registry = registryFor(random.definition);
    const text = saveTree(random.definition, { registry });
    const how = { isEarly: seed % 3 === 0, language: seed % 2 ? 'ts' : 'js' };
    const { loaded, compiled } = await bothWays(text, { registry }, how);
    const label = `seed ${seed}\n${random.outline}`;
    for (const { spec } of compiled.tasks) types.add(registry.nameOf(spec.taskClass));

    expect(viewOf(compiled), label).toEqual(viewOf(loaded));
    expect(saveTree(compiled, { registry }), label).toBe(text);
    if (seed % 4 < 2) {
      expect(play(seed, random, compiled), label).toEqual(play(seed, random, loaded));
      continue;
    }
    // In each frame the agents move between the loaded tree and another: the compiled one, or one that is loaded anew.
    const moving = (other) => (frame, manager, kit) => {
      const [from, to] = frame % 2 ? [other, loaded] : [loaded, other];
      return seed % 4 === 2 ? kit.reload(manager, to) : (manager.swap(from, to), manager);
    };
    const [actual, expected] = [compiled, loadTree(text, { registry })].map((other) =>
      play(seed, random, loaded, moving(other)),
    );
    expect(actual, label).toEqual(expected);
  }
  // A guard has the class of a condition.
  const catalogue = new TaskRegistry().tasks.filter(({ type }) => !/^(guard$|mdsl|behavior3|b3)/.test(type));
  expect(catalogue.map(({ type }) => type).filter((type) => !types.has(type))).toEqual([]);
}, 120_000);

test('a compiled tree runs in a core manager too', async () => {
  const root = { type: 'wait', params: { seconds: { $expr: 'rest * 2' } } };
  const file = { format: 'ticktree', version: 1, name: 'T', variables: { rest: { initial: 1 } }, root };
  const { compiled } = await bothWays(file);
  const manager = new CoreManager();
  const tree = manager.spawn(compiled, {});
  const statuses = [1, 1, 1].map((seconds) => (manager.update(seconds), tree.status));
  expect(statuses).toEqual(['running', 'running', 'success']);
});
