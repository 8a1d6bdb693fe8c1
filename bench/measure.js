// One round of one library on one workload: `node bench/measure.js <workload> <library>`. Prints JSON.
// It has a process to itself, so that no library inherits another's garbage or compiled code.
import { workloads } from './workloads/index.js';

const FRAME_SECONDS = 1 / 60;

const [workloadName, library] = process.argv.slice(2);
const workload = workloads[workloadName];
const { setUp } = await import(`./libraries/${library}.js`);

const agents = Array.from({ length: workload.agents }, (_, id) => workload.createAgent(id));
const tickAll = setUp(workload.tree, agents);

let elapsed = 0;
for (let tick = 0; tick < workload.warmUpTicks + workload.ticks; tick++) {
  workload.changeInputs(agents, tick);
  const start = performance.now();
  tickAll(FRAME_SECONDS);
  if (tick >= workload.warmUpTicks) elapsed += performance.now() - start;
}

// A mean within the round, because a game pays for the ticks in which garbage is collected too.
console.log(JSON.stringify({ msPerTick: elapsed / workload.ticks, checksum: workload.checksum(agents) }));
