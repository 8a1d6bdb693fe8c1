// A seeded game in which the features that a snapshot has to keep all meet.
import { BehaviorManager, Blackboard, TreeBuilder, variable } from 'ticktree';
import { record } from 'ticktree/debug';
import { randomFrom } from '../../model/random';
import { PLACES } from '../../properties/choosing-makers';
import { alarm, holders, mood } from '../../properties/probes';
import { randomTree } from '../../properties/random-tree';
import { Witness } from '../../support/witness';

// These have work in flight, which starts again by design.
const UNSAVED = ['latent', 'async', 'coroutine', 'slowStopper'];
const night = variable('night', false, { scope: 'global' });
const route = variable('route', [{ x: 1 }, { x: 1 }, { x: 2 }], { scope: 'global' });
const [point, unused] = [variable('point', null), variable('unused', { list: [] })];
const STOPS = [{ x: 5 }, { x: 6 }];

const note = (agent, context) => agent.log.push([context.get(point), context.time, context.deltaTime]);
const round = (name, points) =>
  new TreeBuilder(name).forEach(points, point).sequence().do('Note', note).wait(0.7).end().build();
const rounds = [round('Shared', route), round('Fixed', STOPS)];
const job = variable('job', () => rounds[0]);

const sentry = () =>
  new TreeBuilder('Sentry', { restartWhenComplete: true })
    .selector()
    .sequence({ abort: 'lowerPriority' })
    .hasReceivedEvent(alarm, { maxAge: 0.3 })
    .do('Note', note)
    .wait(0.4)
    .end()
    .blackboardGuard(night, '==', true, { abort: 'both' })
    .semaphore(holders)
    .wait(1.3)
    .subtree(job)
    .end()
    .build();

export function crowd(seed) {
  const { definition, plans } = randomTree(seed, (_, kind) => !UNSAVED.includes(kind));
  const { pick, chance } = randomFrom(~seed);
  const agents = [0, 1, 2, 3, 4].map((index) => new Witness(seed + index));
  const lines = [];
  const options = {
    seed,
    stagger: chance(0.3),
    updateInterval: pick(['everyFrame', 'everyFrame', 0.4]),
    logger: (line) => lines.push(line),
  };
  const [hasBudget, isRecorded] = [chance(0.5), chance(0.2)];
  let watch = sentry();
  const choices = plans.flatMap((plan) => plan.choices.filter(Boolean));
  const encode = (value) => {
    if (agents.includes(value)) return { agent: agents.indexOf(value) };
    if (PLACES.includes(value)) return { place: PLACES.indexOf(value) };
    return choices.includes(value) ? { tree: choices.indexOf(value) } : undefined;
  };
  const decode = ({ agent, place, tree }) => agents[agent] ?? PLACES[place] ?? choices[tree];
  const newManager = () => {
    const manager = new BehaviorManager(options);
    if (isRecorded) record(manager);
    return manager;
  };
  const game = {
    agents,
    lines,
    manager: newManager(),
    newManager,
    text: () => JSON.stringify(game.manager.snapshot({ encode })),
    restoreOptions: () => ({ decode, definitions: [definition, watch, ...rounds] }),

    /** What a HUD does. */
    read() {
      for (const tree of game.manager.trees)
        [tree.time, tree.blackboard.get(unused), tree.blackboard.get(route)].join();
    },

    meddle() {
      const { manager } = game;
      const tree = pick(manager.trees);
      if (chance(0.15)) tree.send(alarm);
      if (chance(0.1)) tree.blackboard.set(mood, pick([0, 1, 2]));
      if (chance(0.1)) tree.blackboard.set(job, pick(rounds));
      if (chance(0.08)) manager.globals.set(night, chance(0.5));
      if (chance(0.03)) manager.globals.get(route).reverse();
      if (chance(0.08)) tree.updateInterval = pick([0, 0, 0.3]);
      if (chance(0.08)) tree[pick(['pause', 'start', 'start', 'restart'])]();
      if (chance(0.04)) manager.swap(watch, (watch = sentry()));
    },

    frame() {
      game.manager.update(pick([0.1, 0.25, 1 / 7]), hasBudget ? { maxTrees: pick([1, 2, 3]) } : undefined);
    },
  };
  const share = [new Blackboard([holders])];
  agents.forEach((agent, index) =>
    game.manager.spawn(index % 2 ? definition : watch, agent, { group: 'crowd', share }),
  );
  return game;
}
