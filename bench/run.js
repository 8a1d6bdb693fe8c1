// Usage: node bench/run.js [workload | mixed | memory | scaling | growth | saving | recording | gizmos | expressions | serving | colony ...] [library ...]
// Naming none of the first kind runs them all, and likewise for libraries.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { libraries } from './libraries/index.js';
import { median } from './median.js';
import { describeMachine, formatCount, formatResults } from './report.js';
import { contendersOf, timed } from './timed.js';

const ROUNDS = 5;
const PROCESS_LIMIT_MS = 120_000;
const PROBES = ['memory', 'scaling', 'growth', 'saving', 'recording', 'gizmos', 'expressions', 'serving', 'colony'];

function runScript(name, args, flags = []) {
  const script = fileURLToPath(new URL(`${name}.js`, import.meta.url));
  return execFileSync(process.execPath, ['--max-old-space-size=2048', ...flags, script, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: PROCESS_LIMIT_MS,
  });
}

/** Contenders take turns, so that a slow spell of the machine does not fall on one of them alone. */
function measureInterleaved(name, contenders) {
  const results = contenders.map((contender) => ({ contender, rounds: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { contender, rounds } of results) rounds.push(JSON.parse(runScript('measure', [name, contender])));
  }
  return results;
}

function agree(results) {
  return new Set(results.flatMap(({ rounds }) => rounds.map((round) => round.checksum))).size === 1;
}

function runWorkload(name, chosenLibraries) {
  const workload = timed[name];
  console.log(`\n${name}: ${formatCount(workload.agents)} agents, ${workload.description}\n`);
  const results = measureInterleaved(name, contendersOf(workload, chosenLibraries));
  console.log(formatResults(workload, results));

  if (workload.versions ? results.every((result) => agree([result])) : agree(results)) return;
  console.error(`The checksums of "${name}" differ: the runs did not do the same work, so these times are void.`);
  process.exitCode = 1;
}

function runProbe(name) {
  console.log(`\n${name}\n`);
  console.log(runScript(name, [], ['--expose-gc']).trimEnd());
}

function runSpawning() {
  const rounds = Array.from({ length: ROUNDS }, () => JSON.parse(runScript('spawning', [], ['--expose-gc'])));
  const [microseconds, bytes] = ['microseconds', 'bytes'].map((unit) => median(rounds.map((round) => round[unit])));
  console.log(`\nAn agent of it takes ${microseconds.toFixed(1)} µs to spawn, and ${formatCount(bytes)} bytes.`);
}

function choose(names, filters) {
  const chosen = names.filter((name) => filters.includes(name));
  return chosen.length > 0 ? chosen : names;
}

const filters = process.argv.slice(2);
const parts = [...Object.keys(timed), ...PROBES];
const unknown = filters.find((filter) => !parts.includes(filter) && !libraries.includes(filter));
if (unknown !== undefined) {
  console.error(`"${unknown}" is not a benchmark (${parts.join(', ')}) or a library (${libraries.join(', ')}).`);
  process.exit(2);
}

console.log(describeMachine());
console.log(`Times are medians of ${ROUNDS} interleaved rounds. A workload's rounds each have a process of their own.`);

for (const name of choose(parts, filters)) {
  if (PROBES.includes(name)) runProbe(name);
  else runWorkload(name, choose(libraries, filters));
  if (name === 'mixed') runSpawning();
}
