import { Vector3 } from 'three';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { SpatialBuilder } from 'ticktree/spatial';
import { expect, it } from 'vitest';
import { idle } from './support';

const foe = variable('foe', null, { entity: true });
const job = variable('job', null);

const marked = (wrap) => (thing) => {
  const manager = new BehaviorManager();
  manager.spawn(idle).blackboard.set(foe, wrap(thing));
  return manager;
};
const spawning = (definitionOf, agentOf?) => (thing) => {
  const manager = new BehaviorManager();
  manager.spawn(definitionOf(thing), agentOf?.(thing));
  return manager;
};
const claiming = (thing) =>
  new TreeBuilder('Miner')
    .claim(() => thing)
    .idle()
    .build();
const inSubtree = (thing) => new TreeBuilder('Outer').subtree(variable(job.name, () => claiming(thing))).build();
const seeing = (thing) =>
  new SpatialBuilder('Sentry')
    .perceive(() => [thing], { angle: 360 })
    .idle()
    .build();

it.each([
  ['the world', (thing) => new BehaviorManager({ world: thing })],
  [
    'an agent',
    spawning(
      () => idle,
      (thing) => thing,
    ),
  ],
  ['claimed', spawning(claiming)],
  ['claimed in a dynamic subtree', spawning(inSubtree)],
  ['perceived', spawning(seeing, () => ({ position: { x: 0, y: 0 } }))],
  ['in an entity variable', marked((thing) => thing)],
  ['in a list of entities', marked((thing) => [1, thing])],
  ['in a set of entities', marked((thing) => new Set([thing]))],
  ['a key in a map of entities', marked((thing) => new Map([[thing, 1]]))],
])('a plain object that is %s is neither hashed nor rewound, wherever else it is kept', (_, managerWith) => {
  const thing = { health: 10, position: { x: 1, y: 0 } };
  const manager = managerWith(thing);
  manager.update(1);
  manager.globals.set('notes', { about: thing });
  const [sum, mark] = [checksum(manager), checkpoint(manager)];
  thing.health = 3;
  expect(checksum(manager)).toBe(sum);
  manager.globals.get('notes').about = null;
  rewind(manager, mark);
  expect(manager.globals.get('notes').about).toBe(thing);
  expect(thing.health).toBe(3);
});

it('a map of entities is state itself, and so are its values', () => {
  const [orc, manager] = [{ health: 10 }, new BehaviorManager()];
  const threats = new Map([[orc, { level: 1 }]]);
  manager.spawn(idle).blackboard.set(foe, threats);
  const mark = checkpoint(manager);
  threats.get(orc).level++;
  threats.delete(orc);
  rewind(manager, mark);
  expect([...threats]).toEqual([[orc, { level: 1 }]]);
});

it("an instance is refused, until encode names it or it has an agent's class", () => {
  class Npc {
    health = 10;
  }
  const [manager, npc] = [new BehaviorManager(), new Npc()];
  manager.globals.set('boss', npc);
  const encode = (value) => (value === npc ? 'boss' : undefined);
  for (const look of [checkpoint, checksum]) {
    expect(() => look(manager)).toThrow(/variable "boss" holds an instance of Npc\. .* encode/);
    expect(() => look(manager, { encode })).not.toThrow();
  }
  manager.spawn(idle, new Npc());
  const mark = checkpoint(manager);
  npc.health = 3;
  rewind(manager, mark);
  expect(npc.health).toBe(3);
});

it("a claimed vector does not make every vector the game's", () => {
  const manager = spawning(claiming)(new Vector3());
  manager.update(1);
  const mark = checkpoint(manager);
  manager.globals.set('heading', new Vector3());
  expect(() => checkpoint(manager, { reuse: mark })).toThrow('"heading" holds an instance of Vector3');
});

it('a checksum tells which agent, tree, definition or key a variable points at', () => {
  const world = {};
  const manager = new BehaviorManager({ world });
  const trees = [{}, {}].map((agent) => manager.spawn(idle, agent));
  const values = [...trees, ...trees.map(({ agent }) => ({ agent })), idle, claiming(0), foe, job, world];
  const sums = values.map((value) => (manager.globals.set('value', value), checksum(manager)));
  expect(new Set(sums).size).toBe(values.length);
});

it('encode may answer with an object that it would name in its turn', () => {
  const manager = new BehaviorManager();
  const encode = ({ id }) => id && { id };
  const sums = [{ id: 1, hits: 0 }, { id: 1, hits: 5 }, { id: 2 }].map((thing) => {
    manager.globals.set('target', thing);
    return checksum(manager, { encode });
  });
  expect(sums.map((sum) => sum === sums[0])).toEqual([true, true, false]);
});
