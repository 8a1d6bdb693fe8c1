import { describe, expect, it } from 'vitest';
import { BehaviorManager, variable } from 'ticktree';
import { TaskRegistry } from 'ticktree/data';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { reportNoise, SpatialBuilder } from 'ticktree/spatial';
import { testTree } from 'ticktree/testing';
import { roundTrip } from '../data/files/support';
import { randomFrom } from '../model/random';
import { at, entityWorld, gizmosOf, walker } from './support';

const OUTPUTS = {
  target: variable('target', null, { entity: true }),
  isVisible: variable('isVisible', false),
  lastKnownPosition: variable('lastKnownPosition', null),
  confidence: variable('confidence', 0),
  known: variable('known', [], { entity: true }),
  noise: variable('noise', null),
};
const NOTHING = { target: null, isVisible: false, lastKnownPosition: null, confidence: 0, known: [], noise: null };

const sensing = (candidates, options) =>
  new SpatialBuilder('Sentry').perceive(candidates, { ...OUTPUTS, interval: 0, ...options });
const knowledgeOf = ({ blackboard }) =>
  structuredClone(Object.fromEntries(Object.keys(OUTPUTS).map((name) => [name, blackboard.get(name)])));

/** The entities are at `places`, and all are candidates. The sentry is the last, at the origin and facing along x. */
function watch(places, options, accessors) {
  const world = entityWorld([...places, at(0, 0)], accessors);
  const candidates = [...world.position.x.keys()];
  const harness = testTree(sensing(candidates, options).idle().build(), { agent: places.length, world });
  return {
    ...{ ...harness, world, candidates },
    look: (seconds = 0) => (harness.tick(seconds), knowledgeOf(harness.tree)),
    move: (id, x, y = 0) => ([world.position.x[id], world.position.y[id]] = [x, y]),
    noise: (x, y, radius, source) => reportNoise(harness.manager, at(x, y), { radius, source }),
  };
}

describe('sight', () => {
  it('notices within the range, and loses only beyond the wider one', () => {
    const { look, move } = watch([at(99, 0)], { range: 10, loseRange: 14 });
    const seen = [12, 10, 12, 14, 14.1, 12, 9].map((x) => (move(0, x), look().isVisible));
    expect(seen).toEqual([false, true, true, true, false, false, true]);
  });

  it('needs the cone and a clear view, which it asks for last', () => {
    const asked = [];
    const hasLineOfSight = (_, from, to) => asked.push(to.x) && to.x !== 2;
    const { look } = watch([at(-1, 0), at(1, 3), at(50, 0), at(2, 0), at(3, 0)], {}, { hasLineOfSight });
    expect([look().known, asked]).toEqual([[4], [2, 3]]);
  });

  it('takes the nearest, and keeps it for as long as it is in sight', () => {
    const { look, move } = watch([at(5, 0), at(3, 0), at(7, 0)]);
    expect(look().target).toBe(1);
    move(2, 1);
    expect(look().target).toBe(1);
    move(1, -3);
    expect(look()).toMatchObject({ target: 2, isVisible: true, lastKnownPosition: at(1, 0) });
  });

  it('takes the nearest when its target is gone', () => {
    const { look, move, world } = watch([at(1, 0), at(99, 0), at(99, 0)]);
    look();
    move(1, 8);
    move(2, 3);
    expect(look().known).toEqual([0, 1, 2]);
    world.gone.add(0);
    expect(look().target).toBe(2);
  });

  it('keeps only the nearest in mind, besides its target', () => {
    const { look, move } = watch(
      [9, 8, 2, 7, 3, 6].map((x) => at(x, 0)),
      { capacity: 2 },
    );
    expect(look().known).toEqual([2, 4]);
    move(2, 9.5);
    move(0, 1);
    expect(look().known).toEqual([2, 0]);
  });

  it('works for objects in 3D, without a world or a forward', () => {
    const bat = { position: at(0, 3, 4) };
    const { tick, tree } = testTree(
      sensing(new Set([bat]), { angle: 360, range: 5 })
        .idle()
        .build(),
      { agent: { position: at(0, 0, 0) } },
    );
    tick();
    expect(tree.blackboard.get('target')).toBe(bat);
    expect(gizmosOf(tree)).toEqual([
      ['circle', at(0, 0, 0), 5],
      ['line', at(0, 0, 0), at(0, 3, 4)],
    ]);
  });
});

describe('memory', () => {
  it('keeps the last known position, and fades', () => {
    const { look, move } = watch([at(4, 0)], { memory: 2 });
    look();
    move(0, -4);
    expect(look(0.5)).toEqual({ ...NOTHING, target: 0, known: [0], lastKnownPosition: at(4, 0), confidence: 0.75 });
    expect(look(1).confidence).toBe(0.25);
    expect(look(0.5)).toEqual(NOTHING);
  });

  it('remembers what has left the list, but not what is gone or filtered out', () => {
    const dead = new Set();
    const { look, candidates, world } = watch([at(1, 0), at(2, 0), at(3, 0)], { filter: (id) => !dead.has(id) });
    look();
    candidates.length = 2;
    dead.add(0);
    world.gone.add(1);
    expect(look(1)).toMatchObject({ known: [2], isVisible: false });
  });

  it('outlasts a restart, but not a reset', () => {
    const { look, move, tree } = watch([at(4, 0)]);
    look();
    move(0, 40);
    tree.restart();
    expect(look(1).target).toBe(0);
    tree.reset();
    tree.start();
    expect(look()).toEqual(NOTHING);
  });

  it('changes no variable while all stays as it is', () => {
    const { look, blackboard, move } = watch([at(4, 0), at(5, 0)]);
    look();
    const changes = [];
    for (const name of Object.keys(OUTPUTS)) blackboard.onChange(name, () => changes.push(name));
    move(0, 6);
    expect([look(1).lastKnownPosition, changes]).toEqual([at(6, 0), []]);
  });
});

describe('hearing', () => {
  it('learns where a candidate was when it made a noise', () => {
    const { look, noise } = watch([at(-30, 0)]);
    noise(-20, 0, 19, 0);
    expect(look()).toEqual(NOTHING);
    noise(-20, 0, 20, 0);
    expect(look()).toEqual({
      ...NOTHING,
      target: 0,
      known: [0],
      lastKnownPosition: at(-20, 0),
      confidence: 1,
      noise: at(-20, 0),
    });
    expect(look(5)).toEqual(NOTHING);
  });

  it('hears any other noise once, and lets the tree clear it', () => {
    const { look, noise, blackboard } = watch([]);
    noise(1, 1, 5, 'a stone');
    expect(look()).toEqual({ ...NOTHING, noise: at(1, 1) });
    blackboard.clear('noise');
    expect(look()).toEqual(NOTHING);
  });

  it('trusts its eyes over its ears', () => {
    const { look, noise } = watch([at(4, 0), at(-1, 0)]);
    noise(9, 9, 50, 0);
    noise(-1, 0, 50, 1);
    expect(look()).toMatchObject({ target: 0, lastKnownPosition: at(4, 0), known: [0, 1] });
  });

  it.each([
    ['its own', {}, 0, null],
    ['one that `hears` turns down', { hears: (source) => source !== 'friend' }, 'friend', null],
    ['any, when deaf', { hearing: 0 }, undefined, null],
    ['none, with sharp ears', { hearing: 2 }, undefined, at(8, 0)],
  ])('ignores %s', (_, options, source, expected) => {
    const { look, noise } = watch([], options);
    if (!expected) noise(0, 0, 4, source);
    noise(8, 0, 4, source);
    expect(look().noise).toEqual(expected);
  });

  it('hears at its next call, also after one long step, and old noises do not pile up', () => {
    const { look, noise, manager } = watch([], { interval: 1 });
    look();
    noise(1, 0, 9);
    expect([look(0.5).noise, look(0.5).noise]).toEqual([null, at(1, 0)]);
    noise(2, 0, 9);
    expect(look(30).noise).toEqual(at(2, 0));
    expect(JSON.stringify(manager.snapshot())).not.toContain('waiting');
  });

  it('does not reach an agent that is spawned long after', () => {
    const { look, noise, manager, tree } = watch([]);
    noise(1, 0, 9);
    look(3);
    const late = manager.spawn(tree.definition, 0);
    look(0.1);
    expect(knowledgeOf(late).noise).toBeNull();
  });

  it('lets a listener answer a noise with one of its own', () => {
    const heard = [];
    const hears = (source, _, { tree }) => {
      if (heard.push(source) === 1) reportNoise(tree.manager, at(0, 0), { radius: 1, source: 'echo' });
      return true;
    };
    const { look, noise } = watch([], { hears });
    for (const source of ['first', 'second']) noise(0, 0, 1, source);
    look();
    look();
    expect(heard).toEqual(['first', 'second', 'echo']);
  });
});

it('makes a guard abort in the tick in which it sees', () => {
  const thief = walker(at(-5, 0));
  // prettier-ignore
  const definition = sensing([thief])
    .selector()
      .blackboardGuard(OUTPUTS.target, 'isSet', { abort: 'both' }).idle({ id: 'chase' })
      .idle()
    .end()
    .build();
  const { tick, tree } = testTree(definition, { agent: walker() });
  const chases = [-5, 5].map((x) => ((thief.position.x = x), tick(), tree.statusOf('chase')));
  expect(chases).toEqual(['inactive', 'running']);
});

describe('a crowd that moves and shouts', () => {
  const IDS = [0, 1, 2, 3, 4, 5];
  const everyone = () => IDS;
  const options = { range: 4, loseRange: 6, angle: 200, memory: 1.5, capacity: 3, interval: 0.4, deviation: 0.2 };
  const definition = sensing(everyone, options).idle().build();
  const newManager = () => {
    const world = entityWorld(IDS.map(() => at(0, 0)));
    return { world, manager: new BehaviorManager({ world, logger() {} }) };
  };
  function start(tree = definition) {
    const game = newManager();
    for (const id of IDS) game.manager.spawn(tree, id);
    return game;
  }
  /** What happens in a frame depends only on its number. It ends with a noise that nobody has heard yet. */
  function play({ world, manager }, from, to, digest = checksum) {
    return Array.from({ length: to - from }, (_, step) => {
      const { between, pick } = randomFrom(from + step);
      for (const id of IDS) [world.position.x[id], world.position.y[id]] = [between(0, 14), between(0, 14)];
      manager.update(0.25);
      reportNoise(manager, at(between(0, 14), 7), { radius: 5, source: pick([...IDS, null]) });
      return [digest(manager), manager.trees.map(knowledgeOf)];
    });
  }
  const expected = play(start(), 0, 24);

  it('goes on exactly after a save at any frame', () => {
    expect(new Set(expected.flatMap(([, all]) => all.map(({ known }) => known.length))).size).toBe(4);
    for (let frame = 0; frame < 20; frame++) {
      const [first, second] = [start(), newManager()];
      play(first, 0, frame);
      second.manager.restoreAll(JSON.parse(JSON.stringify(first.manager.snapshot())), {
        definitions: [definition],
      });
      expect(play(second, frame, 24)).toEqual(expected.slice(frame));
    }
  });

  it('goes on exactly after a rewind to any frame', () => {
    const game = start();
    for (let frame = 0; frame < 24; frame++) {
      const saved = checkpoint(game.manager);
      play(game, 100 + frame, 112 + frame);
      rewind(game.manager, saved);
      expect(play(game, frame, frame + 1)).toEqual([expected[frame]]);
    }
  });

  it('runs the same from a file, and keeps its memories through a swap and a load into an edited tree', () => {
    const loaded = roundTrip(definition, new TaskRegistry().add({ everyone }));
    expect(play(start(loaded), 0, 24)).toEqual(expected);
    const edited = sensing(everyone, options).inverter().idle().build();
    const [swapped, adapted] = [start(), newManager()];
    play(swapped, 0, 10);
    adapted.manager.restoreAll(swapped.manager.snapshot(), { definitions: [edited], ifChanged: 'adapt' });
    for (const tree of swapped.manager.trees) tree.swap(edited);
    for (const game of [swapped, adapted]) {
      expect(play(game, 10, 24, () => 0)).toEqual(expected.slice(10).map(([, all]) => [0, all]));
    }
  });
});

describe('a restore', () => {
  it('maps the ids in memories and in noises that are yet to be heard', () => {
    const { look, move, noise, manager } = watch([at(4, 0), at(-9, 0), at(5, 0)]);
    look();
    move(0, -4);
    noise(-9, 0, 20, 1);
    const world = entityWorld([at(0, 0), at(-9, 0), at(-9, 0), at(-4, 0)]);
    const definitions = [sensing([0, 1, 2, 3]).idle().build()];
    const next = new BehaviorManager({ world });
    const [tree] = next.restoreAll(manager.snapshot(), { definitions, mapEntity: (id) => (id === 2 ? null : 3 - id) });
    next.update(1);
    expect(knowledgeOf(tree)).toMatchObject({ known: [2, 3], lastKnownPosition: at(-9, 0) });
  });

  it('refuses a damaged field, drops a damaged memory, and a damaged noise', () => {
    const { look, move, noise, manager, tree, world } = watch([at(4, 0)]);
    look();
    move(0, -4);
    noise(1, 0, 9);
    const text = JSON.stringify(manager.snapshot());
    const load = (from, to) => {
      expect(text).toMatch(from);
      const next = new BehaviorManager({ world });
      const [copy] = next.restoreAll(JSON.parse(text.replace(from, to)), { definitions: [tree.definition] });
      next.update(1);
      return knowledgeOf(copy);
    };
    expect(() => load('"fields":{', '"fields":{"heard":"x",')).toThrow('damaged');
    expect(load('"sensedAt",0', '"sensedAt","x"').known).toEqual([]);
    expect(load('"fadesAt",5', '"fadesAt",6').noise).toEqual(at(1, 0));
    expect(load('"fadesAt",5', '"fadesAt","x"').noise).toBeNull();
  });

  it('of one tree into a quieter world hears the noises there', () => {
    const { look, noise, tree, world } = watch([]);
    for (let count = 0; count < 5; count++) noise(50, 0, 1);
    look();
    const next = new BehaviorManager({ world });
    const copy = next.restore(tree.snapshot(), tree.definition, 0);
    reportNoise(next, at(1, 0), { radius: 2 });
    next.update(0);
    expect(knowledgeOf(copy).noise).toEqual(at(1, 0));
  });
});

describe('bad input', () => {
  it.each([
    [5, {}, '"candidates" must be or give an array, not 5'],
    [[], { loseRange: 5 }, '"loseRange" must be at least the "range", which is 10'],
    [[], { capacity: 0 }, '"capacity" must be 1 or more'],
    [[], { hearing: -1 }, '"hearing" must be a number, 0 or more'],
    [[], { target: 3 }, '"target" is written to'],
  ])('is refused by the builder: %j %j', (candidates, options, message) => {
    expect(() => sensing(candidates, options).idle().build()).toThrow(message);
  });

  it('names a candidate that is nowhere', () => {
    expect(
      testTree(
        sensing([{ hp: 1 }])
          .idle()
          .build(),
        { agent: walker() },
      ).tick,
    ).toThrow(/Each candidate must be \{x, y\}/);
  });

  it('is refused by reportNoise', () => {
    const manager = new BehaviorManager();
    expect(() => reportNoise(at(0, 0), { radius: 1 })).toThrow('takes the manager first');
    expect(() => reportNoise(manager, at(NaN, 0), { radius: 1 })).toThrow('the position must be');
    expect(() => reportNoise(manager, at(0, 0), {})).toThrow('"radius" must be a number');
    expect(() => reportNoise(manager, at(0, 0), { radios: 1 })).toThrow('Did you mean "radius"?');
  });
});
