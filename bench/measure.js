// One round: `node bench/measure.js <workload> <library>`, or `node bench/measure.js mixed <twenty | one>`. Prints JSON.
// It has a process to itself, so that no library inherits another's garbage or compiled code.
import { Simulation } from './simulation.js';

const WARM_UP_MS = 250;
const TIMED_MS = 400;
const LEAST_TIMED_TICKS = 3;

const [workload, contender] = process.argv.slice(2);
const simulation = await Simulation.load(workload, contender);

// The checked ticks count as warm-up. A slow library needs no more: they are tens of thousands of calls.
const start = performance.now();
simulation.advance(simulation.workload.checkedTicks);
const checksum = simulation.checksum();
simulation.time(WARM_UP_MS - (performance.now() - start), 0);

console.log(JSON.stringify({ msPerTick: simulation.time(TIMED_MS, LEAST_TIMED_TICKS), checksum }));
