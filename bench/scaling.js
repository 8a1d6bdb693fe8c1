// How ticktree's costs change with the size of the crowd: `node --expose-gc bench/scaling.js`.
import { BehaviorManager } from 'ticktree';
import { interleave } from './interleave.js';
import { define } from './libraries/ticktree.js';
import { median } from './median.js';
import { formatCount, formatTable } from './report.js';
import { Simulation } from './simulation.js';
import { createAgents, FRAME_SECONDS, scatter } from './workloads/agents.js';
import { workloads } from './workloads/index.js';

const AWAKE_COUNTS = [1_000, 10_000, 100_000];
const LIVE_COUNTS = [1_000, 100_000];
const BATCH = 500;
const BATCHES = 16;

async function awakeRow(name) {
  const measures = [];
  for (const count of AWAKE_COUNTS) {
    const simulation = await Simulation.load(name, 'ticktree', count);
    simulation.advance(simulation.workload.checkedTicks);
    measures.push(() => (simulation.time(60, 3) * 1e6) / count);
  }
  return [name, ...interleave(measures).map((times) => median(times).toFixed(1))];
}

/** Returns a measure that spawns batches beside `count` live trees, and destroys as many from all over the crowd. */
function turnover(workload, count) {
  const definition = define(workload.tree);
  const manager = new BehaviorManager({ seed: 1 });
  const trees = createAgents(workload, count).map((agent) => manager.spawn(definition, agent));
  let batches = 0;
  return () => {
    let spawnMs = 0;
    let destroyMs = 0;
    for (let batch = 0; batch < BATCHES; batch++) {
      const offset = scatter(batches++, 0);
      const places = Array.from({ length: BATCH }, (_, i) => (offset + (i * count) / BATCH) % count);
      const leaving = places.map((place) => trees[place]);
      const agents = createAgents(workload, BATCH);
      const start = performance.now();
      for (let i = 0; i < BATCH; i++) trees[places[i]] = manager.spawn(definition, agents[i]);
      const spawned = performance.now();
      for (let i = 0; i < BATCH; i++) leaving[i].destroy();
      destroyMs += performance.now() - spawned;
      spawnMs += spawned - start;
      manager.update(FRAME_SECONDS);
    }
    return { spawn: (spawnMs * 1e6) / (BATCH * BATCHES), destroy: (destroyMs * 1e6) / (BATCH * BATCHES) };
  };
}

const awake = [];
for (const name of ['decide', 'guard', 'deep']) awake.push(await awakeRow(name));
console.log('Nanoseconds per awake agent and tick, by the number of agents.\n');
console.log(formatTable([['workload', ...AWAKE_COUNTS.map(formatCount)], ...awake]));

const turnovers = interleave(LIVE_COUNTS.map((count) => turnover(workloads.guard, count)));
const calls = ['spawn', 'destroy'].map((call) => [
  call,
  ...turnovers.map((rounds) => formatCount(median(rounds.map((round) => round[call])))),
]);
console.log('\nNanoseconds per call for the guard tree, by the number of live agents.\n');
console.log(formatTable([['call', ...LIVE_COUNTS.map(formatCount)], ...calls]));
