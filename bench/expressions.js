// What a polled expression costs beside the same test as a function, in a whole tick: `node --expose-gc bench/expressions.js`.
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { expression } from 'ticktree/data';
import { bytesAllocatedBy } from './allocated-bytes.js';
import { interleave } from './interleave.js';
import { median } from './median.js';
import { formatTable } from './report.js';

const AGENTS = 10_000;
const TICKS = 30;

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

/** The test is watched while the agent works, which is the least that a tick can do besides. */
function crowdOf(test) {
  const definition = new TreeBuilder('Sentry')
    .declare(limit, ammo)
    .selector({ abort: 'self' })
    .condition('Test', test)
    .action('Work', () => 'running')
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
  const start = performance.now();
  tick(manager);
  return ((performance.now() - start) * 1e6) / TICKS / AGENTS;
}

// All run in one process, so that the engine sees many functions and expressions, as it does in a game.
const crowds = Object.values(TESTS).flatMap(([text, test]) => [
  crowdOf(test),
  crowdOf(expression(text, [limit, ammo])),
]);
for (let round = 0; round < 3; round++) crowds.forEach(tick);
const times = interleave(crowds.map((crowd) => () => nanosecondsPerAgent(crowd))).map(median);
const bytes = crowds.map((crowd) => bytesAllocatedBy(() => tick(crowd)) / TICKS / AGENTS);
if (crowds.some(({ trees }) => trees.some(({ status }) => status !== 'running'))) {
  throw new Error('A test gave true, so the crowds did not do the same work.');
}

const rows = Object.keys(TESTS).map((name, index) => {
  const [plain, written] = [2 * index, 2 * index + 1];
  const figures = [times[plain], times[written], times[written] / times[plain], bytes[plain], bytes[written]];
  return [name, ...figures.map((figure) => figure.toFixed(2))];
});
console.log('Per agent and tick, for 10,000 agents that each watch one test and run one action.\n');
console.log(
  formatTable([['test', 'function ns', 'expression ns', 'ratio', 'function bytes', 'expression bytes'], ...rows]),
);
