import { expect, it } from 'vitest';
import { BehaviorManager, TreeDefinition } from 'ticktree';
import { checksum } from 'ticktree/rollback';
import { randomFrom } from '../model/random';
import { PLACES } from '../properties/choosing-makers';
import { alarm, flag, holders, mood, temper } from '../properties/probes';
import { randomTree } from '../properties/random-tree';
import { SEEDS, Witness } from '../support/witness';
import { patched } from './patches';

// These have work in flight, which a swap keeps and a save cannot.
const UNSAVED = ['latent', 'async', 'coroutine', 'slowStopper'];
const allows = (_, kind) => !UNSAVED.includes(kind);

/** Two agents of one random tree. Games of one seed run alike until they are treated differently. */
function gameOf(seed, { definition, plans }) {
  const { pick, chance } = randomFrom(~seed);
  const agents = [new Witness(seed), new Witness(seed + 1)];
  const lines = [];
  const options = { seed, updateInterval: pick(['everyFrame', 'everyFrame', 0.4]), logger: (line) => lines.push(line) };
  const named = [...agents, ...PLACES, ...plans.flatMap(({ choices }) => choices.filter(Boolean))];
  const encode = (value) => (named.includes(value) ? named.indexOf(value) : undefined);
  let manager = new BehaviorManager(options);
  for (const agent of agents) manager.spawn(definition, agent, { group: 'crowd' });

  const statuses = () =>
    manager.trees.map((tree) => tree.definition.tasks.map(({ id }) => `${id} ${tree.statusOf(id)}`));
  return {
    statuses,
    swap: (to) => manager.swap(manager.trees[0].definition, to),
    /** Returns what was dropped. */
    load(to) {
      const dropped = [];
      const snapshot = JSON.parse(JSON.stringify(manager.snapshot({ encode })));
      manager = new BehaviorManager(options);
      manager.restoreAll(snapshot, {
        definitions: [to],
        decode: (index) => named[index],
        ifChanged: 'adapt',
        onDropped: ({ message }) => dropped.push(message),
      });
      return dropped;
    },
    /** All that can be seen of the game, with what the agents have seen since the last look. */
    look: () => ({
      statuses: statuses(),
      states: manager.trees.map(({ state, status }) => `${state} ${status}`),
      variables: manager.trees.map(({ blackboard, definition }) =>
        [mood, temper, flag, holders].map((key) =>
          blackboard.get(definition.variables.find(({ name }) => name === key.name) ?? key),
        ),
      ),
      traces: [lines.splice(0), ...agents.map(({ log }) => log.splice(0))],
      checksum: checksum(manager, { encode }),
    }),
    frame() {
      const tree = pick(manager.trees);
      if (chance(0.15)) tree.send(alarm);
      if (chance(0.1)) tree.blackboard.set(mood, pick([0, 1, 2]));
      if (chance(0.1)) tree[pick(['pause', 'start', 'start', 'restart'])]();
      manager.update(pick([0.125, 0.25]));
    },
  };
}

function expectAlike(games, frames, where, beforeFrame = () => {}) {
  for (let frame = 0; frame < frames; frame++) {
    beforeFrame();
    expect(games[1].look(), `${where}, frame ${frame}`).toEqual(games[0].look());
    for (const game of games) game.frame();
  }
}

it.each(['swap', 'load'])('a %s into an identical tree changes neither trace nor checksum', (way) => {
  for (const seed of SEEDS.slice(0, SEEDS.length / 4)) {
    const tree = randomTree(seed, allows);
    const games = [gameOf(seed, tree), gameOf(seed, tree)];
    const twin = () => TreeDefinition.from(tree.definition.source);
    expectAlike(games, 10, `seed ${seed}`, () => games[1][way](twin()));
  }
});

it('a swap and a load into the same patched tree agree', () => {
  let whole = 0;
  for (const seed of SEEDS) {
    const tree = randomTree(seed, allows);
    const games = [gameOf(seed, tree), gameOf(seed, tree)];
    const [swapped, loaded] = games;
    expectAlike(games, 1 + (seed % 5), `seed ${seed}, before`);
    const patch = patched(tree.definition, seed);
    swapped.swap(patch);
    if (loaded.load(patch).some((message) => message.includes('its run is dropped'))) {
      // A swap aborts such a run, and its hooks may do anything. A load has nothing to call them on.
      const running = (game) => game.statuses().map((all) => all.filter((each) => each.endsWith('running')));
      expect(running(loaded), `seed ${seed}`).toEqual(running(swapped));
      continue;
    }
    whole++;
    expectAlike(games, 8, `seed ${seed}`);
  }
  expect(whole).toBeGreaterThan(SEEDS.length / 2);
});
