import { decide } from './decide.js';

/**
 * A workload knows no library. It has a `description`, a number of `agents`, `warmUpTicks` and timed `ticks`, a `tree`
 * made of ./nodes.js, `createAgent(id)`, `changeInputs(agents, tick)` (not timed) and `checksum(agents)`.
 */
export const workloads = { decide };
