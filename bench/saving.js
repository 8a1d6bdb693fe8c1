// What saving and rollback cost on the mixed scene: `node --expose-gc bench/saving.js`.
import { checkpoint, checksum, rewind } from 'ticktree/rollback';
import { bytesAllocatedBy } from './allocated-bytes.js';
import { interleave } from './interleave.js';
import { median } from './median.js';
import { defineKind, DEFINITION_COUNT } from './mixed/definitions.js';
import { crowdOf, mixed } from './mixed/scene.js';
import { formatCount, formatTable } from './report.js';
import { Simulation } from './simulation.js';

const AGENTS = 1000;
const REPEATS = 40;
const LOADS = 100;
/** How far each rewind goes back. */
const FRAMES = 4;

const definitions = Array.from({ length: DEFINITION_COUNT }, (_, index) => defineKind(index));

function scene() {
  const simulation = new Simulation(mixed, (agents) => crowdOf(definitions, agents), AGENTS);
  simulation.time(300);
  return { simulation, manager: simulation.crowd.manager, agents: simulation.agents };
}

/** A measure of the microseconds that `work` takes. `prepare` comes before each call, and is not timed. */
function timing(work, prepare = () => {}, repeats = REPEATS) {
  return () => {
    let ms = 0;
    for (let count = 0; count < repeats; count++) {
      prepare();
      const start = performance.now();
      work();
      ms += performance.now() - start;
    }
    return (ms * 1000) / repeats;
  };
}

const { simulation, manager } = scene();
let mark = checkpoint(manager);
const takeCheckpoint = () => (mark = checkpoint(manager, { reuse: mark }));

const loaded = scene();
const agentSet = new Set(loaded.agents);
const save = () => loaded.manager.snapshot({ encode: (value) => (agentSet.has(value) ? value.id : undefined) });
const snapshot = save();

const restore = () => loaded.manager.restoreAll(snapshot, { definitions, decode: (id) => loaded.agents[id] });

const measures = {
  tick: () => simulation.time(20) * 1000,
  checkpoint: timing(takeCheckpoint, () => simulation.advance(1)),
  rewind: timing(
    () => rewind(manager, mark),
    () => simulation.advance(FRAMES),
  ),
  checksum: timing(() => checksum(loaded.manager), undefined, 5),
  snapshot: timing(save, undefined, 5),
  restoreAll: timing(restore, undefined, 5),
};
const times = interleave(Object.values(measures)).map(median);
const rows = Object.keys(measures).map((name, index) => [
  name,
  formatCount(times[index]),
  (times[index] / times[0]).toFixed(1),
]);
console.log(`${AGENTS} agents of the mixed scene. A rewind goes back ${FRAMES} frames.\n`);
console.log(formatTable([['call', 'µs', 'ticks'], ...rows]));

const bytes = bytesAllocatedBy(() => Array.from({ length: REPEATS }, takeCheckpoint)) / REPEATS / AGENTS;
console.log(`\nA checkpoint with reuse allocates ${bytes.toFixed(1)} bytes per agent.`);

function memoryInUse() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const before = memoryInUse();
for (let count = 0; count < LOADS; count++) {
  restore();
  loaded.manager.update(1 / 60);
}
console.log(`${LOADS} loads change the memory in use by ${((memoryInUse() - before) / 1024).toFixed(0)} KB.`);
