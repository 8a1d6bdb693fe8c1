// npm run soak -- [--agents 10000] [--frames 10000] [--seed 0] [--executions 1]
import { setImmediate } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { MAKERS } from './family';
import { Soak, Violation } from './soak';

const DEFAULTS = { agents: 10_000, frames: 10_000, seed: 0, executions: 1 };
const SAMPLES = 20;
/** Until then code is compiled and pools fill, most of all in the first restore, which holds two crowds at once. */
const WARM_UP_FRAMES = 3000;
const GROWTH_ALLOWED = { share: 0.05, megabytes: 1 };

function readFlags() {
  const options = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: 'string' }]));
  const flags = { ...DEFAULTS };
  for (const [name, text] of Object.entries(parseArgs({ options }).values)) {
    const least = name === 'seed' ? 0 : 1;
    flags[name] = Number(text);
    if (!Number.isInteger(flags[name]) || flags[name] < least)
      throw new RangeError(`--${name} must be a whole number from ${least}, not "${text}".`);
  }
  return flags;
}

/** The engine keeps its state in typed arrays, which lie outside the heap proper and are freed a little later. */
async function megabytesInUse() {
  for (let pass = 0; pass < 2; pass++) {
    await setImmediate();
    globalThis.gc();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

const { agents, frames, seed, executions } = readFlags();
const soak = new Soak({ agents, seed, executionsPerTick: executions });
const sizes = [];
let growth;
const share = (count) => `${((100 * count) / (agents * soak.frame)).toFixed(1)}%`;

async function sample() {
  const { frame, counts } = soak;
  if (frame % Math.ceil(frames / SAMPLES) !== 0) return;
  const size = await megabytesInUse();
  console.log(
    `frame ${frame}: ${process.uptime().toFixed(0)} s, ${size.toFixed(1)} MB, ${share(counts.atWork)} at work`,
  );
  if (frame < WARM_UP_FRAMES || counts.managersRestored === 0) return;
  sizes.push(size);
  // The run goes on, since the later sizes tell a leak from a step.
  if (size > sizes[0] * (1 + GROWTH_ALLOWED.share) + GROWTH_ALLOWED.megabytes)
    growth ??= `The heap grew from ${sizes[0].toFixed(1)} to ${size.toFixed(1)} MB (seed ${seed}, frame ${frame}).`;
}

const tasks = soak.definitions.reduce((sum, { tasks }) => sum + tasks.length, 0);
console.log(`Seed ${seed}: ${agents} agents and ${soak.twins.length} pairs of twins, for ${frames} frames.`);
console.log(
  `${soak.definitions.length} definitions of ${(tasks / soak.definitions.length).toFixed(1)} tasks on average, ` +
    `${soak.nested.size} dynamic subtrees, ${soak.kinds.size} of ${Object.keys(MAKERS).length} kinds of task.`,
);
try {
  await soak.play(frames, sample);
} catch (error) {
  // What was thrown may only follow from a violation that has been noted.
  const first = soak.violation ?? error;
  if (first instanceof Violation) console.error(first.message);
  else console.error(`Promise 6 is broken (seed ${seed}, frame ${soak.frame}): an error escaped.`, first);
  process.exit(1);
}

const { running, atWork, ...counts } = soak.counts;
console.table(counts);
console.log(`Of all agent-frames, ${share(running)} were running, and ${share(atWork)} called a probe.`);
if (growth) {
  console.error(growth);
  process.exit(1);
}
console.log(
  sizes.length > 1
    ? `The heap stayed between ${Math.min(...sizes).toFixed(1)} and ${Math.max(...sizes).toFixed(1)} MB.`
    : `The heap was not checked: that begins at frame ${WARM_UP_FRAMES}.`,
);
console.log(`All seven promises held. Processor time: ${(process.cpuUsage().user / 1e6).toFixed(0)} s.`);
