// An optimisation for crowds that do not fit the processor's cache. It only reads.
//
// A tick follows a chain of pointers: the runner, its slots, a task or a cell. Each link that has left the cache is a
// wait for memory, and the next wait cannot begin before it ends. But those of different agents can overlap.
// So before a batch of agents ticks, each loop here touches one link of the chain for the whole batch.
import { Header } from './layout';
import type { Runner } from './runner';

/** The integers in a line of the cache. */
const LINE = 16;
/** A tick of a large tree uses only a few of its tasks and variables, so touching them all would be a waste. */
const MOST_SLOTS = 16;
const MOST_INTS = 4 * LINE;

const batch = new Array<Runner | null>(32).fill(null);

/**
 * Takes those of the 32 runners from `first` on whose bit is set in `chosen`.
 * The result means nothing. The caller has to keep it, or the compiler would leave the reads out.
 */
export function prefetch(runners: readonly (Runner | null)[], first: number, chosen: number): number {
  let count = 0;
  let sum = 0;
  for (; chosen !== 0; chosen &= chosen - 1) {
    const runner = (batch[count++] = runners[first + 31 - Math.clz32(chosen & -chosen)]!);
    sum ^= runner.flags ^ touch(runner.context);
  }
  for (let at = 0; at < count; at++) {
    const { ints, base, program, agent, slots } = batch[at]!;
    const size = Math.min(program.pool.size - Header.Size, MOST_INTS);
    for (let place = Header.HostTime; place < size; place += LINE) sum ^= ints[base + place];
    sum ^= touch(agent) ^ slots.length;
  }
  for (let at = 0; at < count; at++) {
    const { slots } = batch[at]!;
    if (slots.length > 0) sum ^= (slots[0] === null ? 1 : 0) ^ (slots[slots.length - 1] === null ? 1 : 0);
  }
  for (let at = 0; at < count; at++) {
    const { slots } = batch[at]!;
    for (let slot = Math.min(slots.length, MOST_SLOTS) - 1; slot >= 0; slot--) sum ^= touch(slots[slot]);
    batch[at] = null;
  }
  return sum;
}

/** Asking for the type reads the start of an object, whatever its class. */
function touch(object: unknown): number {
  return typeof object === 'function' ? 1 : 0;
}
