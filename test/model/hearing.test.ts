import { expect, test } from 'vitest';
import { BehaviorManager, variable } from 'ticktree';
import { checkpoint, rewind } from 'ticktree/rollback';
import { reportNoise, SpatialBuilder } from 'ticktree/spatial';
import { addListener, command, createModel, report, SIGHT, tick } from './hearing-rules';
import { randomFrom } from './random';

const SEEDS = Number(process.env.SEEDS ?? 40);
const STEPS = 120;
const IDS = [0, 1, 2, 3, 4, 5];
const isOn = variable('isOn', true);
const OUTPUTS = {
  target: variable('target', null),
  known: variable('known', []),
  isVisible: variable('isVisible', false),
};
const TUNING = { interval: variable('interval', 0), memory: variable('memory', 0), hearing: variable('hearing', 1) };
const hears = (source, id, { world }) => world.heard[id].push(source) > 0;

// prettier-ignore
const DEFINITIONS = ['Sentry', 'Patched'].map((name) => new SpatialBuilder(name)
  .selector()
    .blackboardGuard(isOn, '==', true, { abort: 'both' })
      .perceive(IDS, { ...SIGHT, ...OUTPUTS, ...TUNING, hears })
        .idle({ name })
    .idle()
  .end()
  .build());

/** Does the same to the model and to a manager. Returns how many noises were heard. */
function play(seed) {
  const { between, chance, pick } = randomFrom(seed);
  let model = createModel(IDS.map(() => between(0, 24)));
  const world = { heard: IDS.map(() => []), spatial: { getPosition: (id) => ({ x: model.places[id], y: 0 }) } };
  let manager = new BehaviorManager({ world, logger() {} });
  let mark;
  const treeOf = ({ id }) => manager.find({ agent: id })[0];
  const seconds = () => pick([0, 0.25, 0.25, 1, 8]);

  function noise() {
    const [x, radius, source] = [
      between(0, 24),
      between(0, 16),
      chance(0.6) ? pick(IDS) : `thing ${model.noises.length}`,
    ];
    report(model, x, radius, source);
    reportNoise(manager, { x, y: 0 }, { radius, source });
  }
  function update() {
    const time = seconds();
    for (const each of model.listeners) tick(model, each, time, IDS);
    const way = pick(['update', 'update', 'tick all', 'tick each']);
    if (way === 'update') manager.update(time);
    else if (way === 'tick all') manager.tick({ seconds: time });
    else for (const tree of manager.trees) manager.tick(tree, { seconds: time });
  }
  const move = () => (model.places[pick(IDS)] = between(0, 24));
  function spawn() {
    const id = model.listeners.length;
    if (id === IDS.length) return;
    const variables = { interval: pick([0, 0.5, 3]), memory: pick([0, 1, 20]), hearing: pick([0, 1, 1, 1, 2]) };
    addListener(model, id, variables);
    manager.spawn(DEFINITIONS[0], id, { variables });
  }
  const toOne = (act) => () => {
    const listener = pick(model.listeners);
    if (treeOf(listener)) act(listener, treeOf(listener));
  };
  const ACTS = [
    ...[noise, noise, noise, noise, update, update, update, update, move, move, move, spawn],
    () => chance(0.2) && Array.from({ length: 50 }, noise),
    toOne((listener, tree) => {
      const time = seconds();
      tick(model, listener, time, IDS);
      manager.tick(tree, { seconds: time });
    }),
    toOne((listener, tree) => tree.blackboard.set(isOn, (listener.isOn = chance(0.6)))),
    toOne((listener, tree) => {
      const name = pick([
        'pause',
        'pause',
        'stop',
        'restart',
        'start',
        'start',
        'start',
        chance(0.3) ? 'destroy' : 'start',
      ]);
      command(model, listener, name);
      tree[name]();
    }),
    toOne((_, tree) => tree.swap(pick(DEFINITIONS))),
    () => {
      if (chance(0.5)) return;
      const snapshot = JSON.parse(JSON.stringify(manager.snapshot()));
      if (chance(0.5)) return;
      [manager, mark] = [new BehaviorManager({ world, logger() {} }), undefined];
      manager.restoreAll(snapshot, { definitions: DEFINITIONS });
    },
    () => {
      if (!mark || chance(0.5)) return (mark = [checkpoint(manager), structuredClone([model, world.heard])]);
      rewind(manager, mark[0]);
      [model, world.heard] = structuredClone(mark[1]);
    },
  ];

  spawn();
  spawn();
  for (let step = 0; step < STEPS; step++) {
    pick(ACTS)();
    for (const listener of model.listeners.filter(treeOf)) {
      const { id, heard, known, isVisible = false, targets = [] } = listener;
      const get = (name) => treeOf(listener).blackboard.get(OUTPUTS[name]);
      const target = (listener.target = get('target'));
      const actual = [world.heard[id], get('known').toSorted(), get('isVisible'), target];
      const expected = [heard, known, isVisible, targets.includes(target) ? target : (targets[0] ?? null)];
      if (JSON.stringify(actual) !== JSON.stringify(expected))
        expect(actual, `seed ${seed}, step ${step}, listener ${id}`).toEqual(expected);
    }
  }
  return world.heard.flat().length;
}

test('listeners hear, remember and attend to what the model does, over pauses, swaps, saves and rewinds', () => {
  let heard = 0;
  for (let seed = 1; seed <= SEEDS; seed++) heard += play(seed);
  expect(heard).toBeGreaterThan(10 * SEEDS);
});
