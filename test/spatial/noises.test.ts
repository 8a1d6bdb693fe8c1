// The rules of hearing are held to a model in `test/model/hearing.test.ts`. These are the cases that it does not draw.
import { describe, expect, it } from 'vitest';
import { BehaviorManager, computed, TreeBuilder, variable } from 'ticktree';
import { reportNoise, SpatialBuilder } from 'ticktree/spatial';
import { randomFrom } from '../model/random';
import { apart, at, entityWorld } from './support';

function listening(options) {
  const heard = [];
  const hears = (source, agent) => heard.push([agent, source]) > 0;
  const start = () => new SpatialBuilder('Ear').perceive([], { angle: 360, interval: 0, hears, ...options });
  return { heard, start, definition: start().idle().build(), sources: () => heard.map(([, source]) => source) };
}
const still = () => ({ position: at(0, 0) });
const bang = (manager, source) => reportNoise(manager, at(0, 0), { radius: 1, source });

describe('what is kept', () => {
  class Grenade {}
  const save = (manager) =>
    JSON.stringify(manager.snapshot({ encode: (value) => (value === manager.trees[0]?.agent ? 0 : undefined) }));

  it.each(['stop', 'destroy', 'reset'])('is nothing after a %s, so that no old source breaks a save', (command) => {
    const manager = new BehaviorManager();
    const tree = manager.spawn(listening().definition, still());
    manager.update(1);
    bang(manager, new Grenade());
    expect(() => save(manager)).toThrow("one of the game's objects");
    tree[command]();
    bang(manager, new Grenade());
    expect(save(manager)).not.toContain('waiting');
  });

  it('fades in a branch that does not run', () => {
    const manager = new BehaviorManager();
    manager.spawn(new SpatialBuilder('Later').sequence().idle().perceive([]).idle().end().build(), still());
    bang(manager, new Grenade());
    for (let second = 0; second < 7; second++) manager.update(1);
    expect(save(manager)).not.toContain('waiting');
  });

  it('is the latest 10,000 for a tree that is never ticked', () => {
    const { definition, sources } = listening();
    const manager = new BehaviorManager();
    manager.spawn(definition, still());
    for (let source = 0; source < 10_005; source++) bang(manager, source);
    manager.update(0);
    expect([sources().length, sources()[0]]).toEqual([10_000, 5]);
  });
});

it('hears a noise between two runs of its service, however long the turn', () => {
  const { start, sources } = listening({ memory: 0 });
  const manager = new BehaviorManager();
  const tree = manager.spawn(new TreeBuilder('Loop').repeat().subtree(start().wait(0).build()).build(), still());
  for (const source of [1, 2, 3]) {
    bang(manager, source);
    manager.tick(tree, { seconds: 60 });
  }
  expect(sources()).toEqual([1, 2, 3]);
});

it('hears in a dynamic subtree', () => {
  const { definition, sources } = listening({ interval: 2 });
  const manager = new BehaviorManager();
  manager.spawn(new TreeBuilder('Outer').subtree(variable('plan', definition)).build(), still());
  manager.update(1);
  bang(manager, 'shot');
  for (let second = 0; second < 5; second++) manager.update(1);
  expect(sources()).toEqual(['shot']);
});

it("raises a listener's error in its own tree, and not in whoever made the noise", () => {
  const manager = new BehaviorManager({ onError() {} });
  const { definition, sources } = listening();
  const broken = listening({ hearing: computed((agent) => agent.ears.size) }).definition;
  manager.spawn(definition, { position: at(NaN, 0) });
  manager.spawn(broken, still());
  manager.spawn(definition, still());
  bang(manager, 'shot');
  manager.update(1);
  expect([manager.trees.map(({ state }) => state), sources()]).toEqual([['error', 'error', 'running'], ['shot']]);
});

it('takes the point of an accessor as the place of a noise', () => {
  const { definition, heard } = listening();
  const world = entityWorld([at(0, 0), at(50, 0)]);
  const manager = new BehaviorManager({ world });
  for (const id of [0, 1]) manager.spawn(definition, id);
  reportNoise(manager, world.spatial.getPosition(1), { radius: 1 });
  manager.update(1);
  expect(heard).toEqual([[1, null]]);
});

describe('a crowd in which everyone makes noises', () => {
  it.each([2, 3])(
    'hears by the places of that moment, as agents jump about in their ticks and more are spawned, in %iD',
    (axes) => {
      const { between } = randomFrom(axes);
      const somewhere = () => at(between(0, 60), between(0, 60), axes === 3 ? between(0, 20) : undefined);
      const { start, heard } = listening({ hearing: computed((agent) => agent.hearing) });
      const manager = new BehaviorManager();
      const expected = [];
      let noises = 0;
      let isQuiet = false;
      function shout(agent) {
        if (isQuiet) return;
        Object.assign(agent.position, somewhere());
        if (++noises % 25 === 0) spawn();
        const radius = between(0, 12);
        reportNoise(manager, agent.position, { radius, source: noises });
        for (const { agent: other } of manager.trees) {
          if (other.hearing > 0 && apart(agent.position, other.position) <= radius * other.hearing + 1e-6)
            expected.push([other, noises]);
        }
      }
      const definition = start().repeat().do('Shout', shout).build();
      const spawn = () =>
        manager.spawn(definition, { id: manager.treeCount, position: somewhere(), hearing: between(0, 3) });
      while (manager.treeCount < 120) spawn();
      manager.update(1);
      manager.update(1, { maxTrees: 70 });
      manager.update(1, { maxTrees: 110 });
      isQuiet = true;
      manager.update(1);
      const sorted = (pairs) => pairs.map(([{ id }, source]) => `${id} ${source}`).sort();
      expect(expected.length).toBeGreaterThan(1000);
      expect(sorted(heard)).toEqual(sorted(expected));
    },
  );

  it('reaches a listener that the game has carried into range after many other noises of the frame', () => {
    const manager = new BehaviorManager();
    const { definition, sources } = listening();
    const agent = { position: at(500, 0) };
    manager.spawn(definition, agent);
    manager.update(1);
    for (let count = 0; count < 100; count++) bang(manager, 'before');
    agent.position = at(0, 0);
    bang(manager, 'after');
    manager.update(1);
    expect(sources()).toEqual(['after']);
  });
});
