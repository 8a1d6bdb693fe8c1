// What a polled expression costs beside the same test as a function, in a whole tick: `node --expose-gc bench/expressions.js`.
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { expression } from 'ticktree/data';
import { bytesAllocatedBy } from './allocated-bytes.js';
import { interleave } from './interleave.js';
import { formatTable } from './report.js';

const AGENTS = 10_000;
const TICKS = 2;
const PASSES = 12;

const limit = variable('limit', 0.3);
const ammo = variable('ammo', 5);

/** Each has the text, and the function that a programmer would write. Both give false, and only after reading everything. */
const TESTS = {
  fields: [
    'agent.health / agent.maxHealth < 0.3 and agent.ammo > 0',
    (npc) => npc.health / npc.maxHealth < 0.3 && npc.ammo > 0,
  ],
  'fields and variables': [
    'agent.health / agent.maxHealth < limit and ammo > 5',
    (npc, context) => npc.health / npc.maxHealth < context.get(limit) && context.get(ammo) > 5,
  ],
  'paths and calls': [
    'abs(agent.position.x - world.player.x) < max(agent.reach, 2)',
    (npc, { world }) => Math.abs(npc.position.x - world.player.x) < Math.max(npc.reach, 2),
  ],
};

/** The tests of the branches after the first. The guard workload has as many, and without them a tick does next to nothing. */
const TREES = {
  'four branches': [(npc) => npc.ammo > 9, (npc) => npc.reach > 9, (npc) => npc.health > 99],
  'one branch': [],
};

/** Every test is watched while the agent works. */
function crowdOf(test, others) {
  const builder = new TreeBuilder('Sentry').declare(limit, ammo).selector();
  for (const each of [test, ...others]) builder.sequence({ abort: 'both' }).condition('Test', each).idle().end();
  const definition = builder
    .action('Work', () => 'running', { id: 'work' })
    .end()
    .build();
  const manager = new BehaviorManager({ world: { player: { x: -50.5 } } });
  for (let index = 0; index < AGENTS; index++) {
    const position = { x: index + 0.25 };
    manager.spawn(definition, { health: 10.5 + (index % 10), maxHealth: 100, ammo: 0, reach: 1.5, position });
  }
  return manager;
}

function tick(manager) {
  for (let count = 0; count < TICKS; count++) manager.tick();
}

function nanosecondsPerAgent(manager) {
  manager.tick();
  const start = performance.now();
  tick(manager);
  return ((performance.now() - start) * 1e6) / TICKS / AGENTS;
}

const cases = Object.keys(TREES).flatMap((tree) => Object.keys(TESTS).map((test) => [tree, test]));
// All run in one process, so that the engine sees many functions and expressions, as it does in a game.
const crowds = cases.flatMap(([tree, test]) => {
  const [text, plain] = TESTS[test];
  return [plain, expression(text, [limit, ammo])].map((each) => crowdOf(each, TREES[tree]));
});
const measures = crowds.map((crowd) => () => nanosecondsPerAgent(crowd));
const passes = Array.from({ length: PASSES }, () => interleave(measures));
// Other programs can only make a turn slower, so the best of many short ones is the steadiest figure.
const times = crowds.map((_, index) => Math.min(...passes.flatMap((pass) => pass[index])));
const bytes = crowds.map((crowd) => bytesAllocatedBy(() => tick(crowd)) / TICKS / AGENTS);
if (crowds.some(({ trees }) => trees.some((tree) => tree.statusOf('work') !== 'running'))) {
  throw new Error('A test gave true, so the crowds did not do the same work.');
}

const rows = cases.map((names, index) => {
  const [plain, written] = [times[2 * index], times[2 * index + 1]];
  return [
    names.join(', '),
    plain.toFixed(0),
    written.toFixed(0),
    (written / plain).toFixed(2),
    bytes[2 * index + 1].toFixed(2),
  ];
});
console.log('Per agent and tick, for 10,000 agents. Times are the best of 60 turns.\n');
console.log(formatTable([['tree and test', 'function ns', 'expression ns', 'ratio', 'expression bytes'], ...rows]));
