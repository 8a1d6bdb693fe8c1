import { expect, it } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { randomFrom } from '../../model/random';
import { PLACES } from '../../properties/choosing-makers';
import { alarm, mood } from '../../properties/probes';
import { randomTree } from '../../properties/random-tree';
import { SEEDS, Witness } from '../../support/witness';

// These have work in flight, which starts again by design.
const UNSAVED = ['latent', 'async', 'coroutine', 'slowStopper'];
const viaJson = (snapshot) => JSON.parse(JSON.stringify(snapshot));

function play(seed, reload, allows) {
  const { definition, plans, ids } = randomTree(seed, (maker, kind) => allows(maker) && !UNSAVED.includes(kind));
  const { pick, chance } = randomFrom(~seed);
  const agents = [new Witness(seed), new Witness(seed + 1)];
  const lines = [];
  const options = {
    executionsPerTick: pick([1, 1, 3]),
    updateInterval: pick(['everyFrame', 0.4]),
    logger: (line) => lines.push(line),
  };
  const definitions = [definition, ...plans.flatMap(({ choices }) => choices.filter(Boolean))];
  const encode = (value) => {
    if (agents.includes(value)) return { agent: agents.indexOf(value) };
    if (PLACES.includes(value)) return { place: PLACES.indexOf(value) };
    return definitions.includes(value) ? { tree: definitions.indexOf(value) } : undefined;
  };
  const decode = ({ agent, place, tree }) => agents[agent] ?? PLACES[place] ?? definitions[tree];
  let manager = new BehaviorManager({ ...options, seed });
  for (const agent of agents) manager.spawn(definition, agent, { group: 'crowd' });

  for (let frame = 0; frame < 24; frame++) {
    const tree = pick(manager.trees);
    if (chance(0.15)) tree.send(alarm);
    if (chance(0.15)) tree.blackboard.set(mood, pick([0, 1, 2]));
    if (chance(0.15)) tree[pick(['pause', 'start', 'start', 'restart'])]();
    manager = reload(manager, new BehaviorManager(options), { encode, decode, definitions });
    manager.update(pick([0.1, 0.25]));
    for (const tree of manager.trees) lines.push(`${tree.state} ${tree.status} ${ids.map((id) => tree.statusOf(id))}`);
  }
  return [lines, ...agents.map(({ log }) => log)];
}

it.each([
  [
    'a manager',
    (old, fresh, { encode, ...rest }) => {
      fresh.restoreAll(viaJson(old.snapshot({ encode })), rest);
      return fresh;
    },
    () => true,
  ],
  [
    'each tree',
    (old, _, { encode, decode }) => {
      for (const tree of old.trees) {
        const snapshot = viaJson(tree.snapshot({ encode }));
        const { agent } = tree;
        const heard = agent.log.length;
        // The dying tree's clean-up must not use up the agent's script.
        const { script, mood } = agent;
        agent.script = randomFrom(0);
        tree.destroy();
        Object.assign(agent, { script, mood }).log.length = heard;
        old.restore(snapshot, tree.definition, agent, { decode });
      }
      return old;
    },
    // Destroying a tree hands its claims to those who wait.
    (maker) => !maker.competes,
  ],
])('restoring %s before every tick gives the same run as never stopping', (_, reload, allows) => {
  for (const seed of SEEDS) {
    expect(play(seed, reload, allows), `seed ${seed}`).toEqual(play(seed, (old) => old, allows));
  }
});
