import { addEntity, createEntityIndex, createWorld, entityExists, getId, removeEntity, withVersioning } from 'bitecs';
import { createWorld as createKootaWorld, getStore, trait } from 'koota';
import { describe, expect, it } from 'vitest';
import { BehaviorManager, variable } from 'ticktree';
import { arrayAccessors, SpatialBuilder } from 'ticktree/spatial';
import { testTree } from 'ticktree/testing';
import { at } from './support';

describe('versioned ids', () => {
  function bitecs() {
    const entities = createEntityIndex(withVersioning());
    const world = createWorld(entities);
    const [position, forward] = [at([], []), at([], [])];
    const index = (id) => getId(entities, id);
    function add(x, y) {
      const id = addEntity(world);
      const slot = index(id);
      [position.x[slot], position.y[slot], forward.x[slot], forward.y[slot]] = [x, y, 1, 0];
      return id;
    }
    return {
      options: { position, forward, index, exists: (id) => entityExists(world, id) },
      add,
      remove: (id) => removeEntity(world, id),
    };
  }

  function koota() {
    const world = createKootaWorld();
    const [Position, Forward] = [trait(at(0, 0)), trait(at(1, 0))];
    world.spawn(Position, Forward);
    const [position, forward] = [getStore(world, Position), getStore(world, Forward)];
    return {
      options: { position, forward, index: (entity) => entity.id(), exists: (entity) => world.has(entity) },
      add: (x, y) => world.spawn(Position(at(x, y)), Forward),
      remove: (entity) => entity.destroy(),
    };
  }

  it.each([bitecs, koota])('move an agent, which does not chase the newcomer in the place of its prey: %o', (make) => {
    const { options, add, remove } = make();
    remove(add(0, 0));
    const [hunter, prey] = [add(0, 0), add(0, 10)];
    const { position, forward, index } = options;
    const slot = index(hunter);
    expect(slot).not.toBe(hunter);
    const world = { spatial: arrayAccessors(options) };
    const { tick, tree } = testTree(new SpatialBuilder('Hunt').moveTo(prey).build(), { agent: hunter, world });
    tick(2);
    remove(prey);
    expect(index(add(50, 50))).toBe(index(prey));
    tick(2);
    expect([tree.status, position.x[slot], position.y[slot], forward.y[slot]]).toEqual(['failure', 0, 2, 1]);
  });

  it('need both functions', () => {
    const position = at([], []);
    expect(() => arrayAccessors({ position, index: (id) => id })).toThrow('"index" needs "exists"');
    expect(() => arrayAccessors({ position, index: {} })).toThrow('"index" must be a function');
  });
});

describe('a write that does not last', () => {
  const run = (builder, agent, spatial) => {
    const { tick, tree } = testTree(builder.build(), { agent, world: { spatial } });
    for (let frame = 0; frame < 4 && tree.state === 'running'; frame++) tick(1);
    return tree.status;
  };
  const walk = () => new SpatialBuilder('Walk').moveTo(at(0, 3));
  const turn = (options) => new SpatialBuilder('Turn').turnToFace(at(0, 0, 3), options);
  const copying = (name) =>
    Object.defineProperty({ position: at(0, 0, 0), forward: at(1, 0, 0) }, name, { get: () => at(1, 0, 0) });

  it.each([
    ['position', walk],
    ['forward', walk],
    ['forward', turn],
    ['forward', () => turn({ speed: 1 })],
  ])('is an error for a %s that is a copy', (name, make) => {
    expect(() => run(make(), copying(name))).toThrow(`A change to the agent's ${name} did not last`);
  });

  const stuck = (forward) => ({
    getPosition: () => at(0, 0, 0),
    getForward: () => forward,
    setPosition() {},
    setForward() {},
  });

  it('is an error for accessors that do not turn', () => {
    expect(() => run(turn({ speed: 1 }), 0, stuck(at(1, 0, 0)))).toThrow('setForward did not turn the agent');
  });

  it('is no error at a wall, or for an agent on a slope that faces its target', () => {
    expect(run(walk(), 0, stuck(at(1, 0, 0)))).toBe('running');
    expect(run(turn(), 0, stuck(at(0, 1, 2)))).toBe('success');
  });
});

describe("the unused z of a game object like Phaser's", () => {
  const sprite = (x, y) => ({ x, y, z: 0, forward: at(1, 0, 0), willRender: () => true });
  const sprites = [sprite(100, 100)];
  const spatial = {
    getPosition: (thing) => sprites[thing] ?? thing,
    setPosition: (thing, { x, y }) => Object.assign(thing, { x, y }),
    getForward: (thing) => thing.forward,
    setForward: (thing, forward) => Object.assign(thing.forward, forward),
  };
  function after(builder, agent) {
    const manager = new BehaviorManager({ world: { spatial } });
    const tree = manager.spawn(builder.build(), agent);
    manager.update(1);
    return tree;
  }

  it.each([
    ['itself', sprites[0], {}, [100, 110, 100, 90]],
    ['a position', { position: sprites[0] }, {}, [100, 110, 100, 90]],
    ['a function', () => sprites[0], {}, [100, 110, 100, 90]],
    ['an id', 0, {}, [100, 110, 100, 90]],
    ['itself, with a plane', sprites[0], { plane: 'xz' }, [100, 100, 100, 100]],
  ])('is known in the centre of a ring, given as %s', (_, center, options, expected) => {
    const spots = variable('spots', []);
    const ring = new SpatialBuilder('Ring').ringPoints(spots, 10, { center, count: 4, ...options });
    const points = after(ring, { position: at(0, 0) }).blackboard.get(spots);
    expect(points.map(({ y }) => y)).toEqual(expected);
  });

  it('is known through accessors', () => {
    const [roamer, coward, turner] = [sprite(0, 0), sprite(0, 0), sprite(0, 0)];
    after(new SpatialBuilder('Roam').patrolWithin(50), roamer);
    after(new SpatialBuilder('Flee').flee(at(0, -1), 9), coward);
    after(new SpatialBuilder('Turn').turnToFace(at(0, 5)), turner);
    expect([roamer.y !== 0, coward.y, turner.forward]).toEqual([true, 1, at(0, 1, 0)]);
  });
});
