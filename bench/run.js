// Usage: node bench/run.js [workload ...] [library ...]
// Naming no workload runs them all, and likewise for libraries.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { libraries } from './libraries/index.js';
import { describeMachine, formatResults } from './report.js';
import { workloads } from './workloads/index.js';

const ROUNDS = 5;
const ROUND_LIMIT_MS = 120_000;
const MEASURE = fileURLToPath(new URL('measure.js', import.meta.url));

function measure(workload, library) {
  const output = execFileSync(process.execPath, ['--max-old-space-size=2048', MEASURE, workload, library], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: ROUND_LIMIT_MS,
  });
  return JSON.parse(output);
}

/** Libraries take turns, so that a slow spell of the machine does not fall on one of them alone. */
function measureInterleaved(workload, chosenLibraries) {
  const results = chosenLibraries.map((library) => ({ library, rounds: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { library, rounds } of results) rounds.push(measure(workload, library));
  }
  return results;
}

function choose(names, filters) {
  const chosen = names.filter((name) => filters.includes(name));
  return chosen.length > 0 ? chosen : names;
}

const filters = process.argv.slice(2);
const workloadNames = Object.keys(workloads);
const unknown = filters.find((filter) => !workloadNames.includes(filter) && !libraries.includes(filter));
if (unknown !== undefined) {
  console.error(`"${unknown}" is not a workload (${workloadNames.join(', ')}) or a library (${libraries.join(', ')}).`);
  process.exit(2);
}

console.log(describeMachine());
console.log(`Median of ${ROUNDS} interleaved rounds, each in a process of its own.`);

for (const name of choose(workloadNames, filters)) {
  const workload = workloads[name];
  console.log(`\n${name}: ${workload.agents.toLocaleString('en-US')} agents, ${workload.description}\n`);
  const results = measureInterleaved(name, choose(libraries, filters));
  console.log(formatResults(workload, results));

  const checksums = new Set(results.flatMap(({ rounds }) => rounds.map((round) => round.checksum)));
  if (checksums.size > 1) {
    console.error(`The checksums of "${name}" differ: the runs did not do the same work, so these times are void.`);
    process.exitCode = 1;
  }
}
