// Plays seeded games on the library and on the model of claims. Saves and swaps are nothing to the model.
import { expect, test } from 'vitest';
import { BehaviorManager, variable } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';
import { SpatialBuilder } from 'ticktree/spatial';
import { CROWD } from '../../src/runtime/manager/crowd';
import { ClaimsModel } from './claims-model';
import { randomFrom } from './random';

const SEEDS = Number(process.env.SEEDS ?? 60);

const wish = variable('wish', null);
const spots = variable('spots', []);
const AROUND = { center: { x: 0, y: 0 }, count: 4 };
const PLACES = ['east', 'north', 'west', 'south'];
const PLANS = [
  { max: 1, whenFull: 'wait', picks: false },
  { max: 2, whenFull: 'wait', picks: false },
  { max: 1, whenFull: 'fail', picks: false },
  { max: 1, whenFull: 'wait', picks: true },
  { max: 2, whenFull: 'fail', picks: true },
];

const ring = new SpatialBuilder('Ring').ringPoints(spots, 1, AROUND).build();
const grid = new SpatialBuilder('Grid').gridPoints(spots, 1, { center: AROUND.center }).build();

/** New points at the four places, in their order, from a ring or from a grid. */
function newPoints(definition) {
  const manager = new BehaviorManager();
  const { blackboard } = manager.spawn(definition, {});
  manager.update(0);
  return (definition === ring ? [0, 1, 2, 3] : [5, 7, 3, 1]).map((index) => blackboard.get(spots)[index]);
}

function work(id, { world }) {
  world.working.push(id);
  return world.finishing.includes(id) || 'running';
}

/** Two versions of each plan, to swap between. */
const DEFINITIONS = PLANS.map(({ max, whenFull, picks }, index) =>
  ['first', 'second'].map((comment) => {
    const builder = new SpatialBuilder(`Worker ${index}`, { restartWhenComplete: true }).sequence({ comment });
    if (picks) builder.ringPoints(spots, 1, AROUND).pickBest(spots, wish, { skipClaimed: max, clearOnFailure: true });
    return builder.claim(wish, { max, whenFull }).action('Work', work).end().build();
  }),
);

function play(seed) {
  const { pick, chance, between } = randomFrom(seed);
  // The carts are the game's own. They start on a generated place, and meet again as they move.
  const things = { cart: { x: 1, y: 0 }, wagon: { x: 1, y: 0 }, zero: 0, text: '0' };
  const names = [...PLACES, ...Object.keys(things)];
  const thingNamed = (name) =>
    PLACES.includes(name) ? newPoints(pick([ring, grid]))[PLACES.indexOf(name)] : (things[name] ?? null);
  const probes = names.map(thingNamed);
  const encode = (value) => ['cart', 'wagon'].find((name) => things[name] === value);

  const world = { working: [], finishing: [] };
  const model = new ClaimsModel();
  let manager = new BehaviorManager({ world });
  let spawned = 0;
  let past = null;
  const treeOf = (id) => manager.trees.find(({ agent }) => agent === id);
  const setWish = (id) => {
    if (model.worker(id).picks) return;
    const name = (model.worker(id).wish = pick([null, 'east', 'east', 'east', 'cart', ...names]));
    treeOf(id).blackboard.set(wish, thingNamed(name));
  };
  const versionsOf = (id) => DEFINITIONS[model.worker(id).plan];
  const commands = [
    setWish,
    setWish,
    ...['stop', 'restart', 'destroy'].map((command) => (id) => {
      treeOf(id)[command]();
      model[command](id);
    }),
    () => (things[pick(['cart', 'wagon'])].x = between(-1, 1)),
    (id) => treeOf(id).swap(pick(versionsOf(id))),
    () => {
      const snapshot = JSON.parse(JSON.stringify(manager.snapshot({ encode })));
      manager = new BehaviorManager({ world });
      manager.restoreAll(snapshot, { definitions: DEFINITIONS.map(pick), decode: (name) => things[name] });
      past = null;
    },
    () => (past = { saved: checkpoint(manager, { encode }), state: structuredClone(model.state) }),
    () => {
      if (!past) return;
      rewind(manager, past.saved);
      model.state = structuredClone(past.state);
    },
  ];
  const expectSameHolders = () =>
    expect(probes.map((thing) => manager.holdersOf(thing).map(({ agent }) => agent))).toEqual(
      names.map((name) => model.holdersOf(name)),
    );

  let waits = 0;
  for (let frame = 0; frame < 25; frame++) {
    while (manager.treeCount < 7) {
      const plan = between(0, PLANS.length - 1);
      manager.spawn(DEFINITIONS[plan][0], spawned);
      model.spawn(spawned, { ...PLANS[plan], plan });
      setWish(spawned++);
    }
    for (let left = between(0, 3); left > 0; left--) pick(commands)(pick(model.state.workers).id);
    expectSameHolders();
    world.working = [];
    world.finishing = model.state.workers.filter(() => chance(0.2)).map(({ id }) => id);
    manager.update(1);
    expect(world.working).toEqual(model.update(world.finishing, PLACES));
    expectSameHolders();
    waits += model.state.requests.filter(({ holds }) => !holds).length;
  }
  manager.destroyAll();
  expect(manager[CROWD].ledger?.lines.size ?? 0, 'a line was kept').toBe(0);
  return waits;
}

test('the library and the model give each thing to the same trees', () => {
  let waits = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    try {
      waits += play(seed);
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    }
  }
  expect(waits).toBeGreaterThan(SEEDS * 5);
});
