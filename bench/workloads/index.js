import { decide } from './decide.js';
import { deep } from './deep.js';
import { guard } from './guard.js';
import { idle } from './idle.js';

/**
 * A workload knows no library. It has a `description`, a number of `agents`, a `tree` made of ./nodes.js,
 * `createAgent(id)`, the `checkedTicks` after which the checksum is taken, and a `target`: how many times as fast as the
 * fastest peer ticktree should be. It may have `changeInputs(agents, tick)`, which is not timed, and `headStart(id)`:
 * the seconds of each tick that an agent takes alone before the first frame.
 */
export const workloads = { decide, guard, deep, idle };
