import { cpus, totalmem } from 'node:os';
import { median } from './median.js';

export function describeMachine() {
  const cores = cpus();
  const hardware = `${cores[0]?.model.trim() ?? 'Unknown CPU'}, ${cores.length} cores`;
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${hardware}, ${memory}, ${process.platform} ${process.arch}, Node ${process.version}`;
}

/** `results` holds one `{ library, rounds }` per library, where a round is what measure.js printed. */
export function formatResults(workload, results) {
  const summaries = results.map(({ library, rounds }) => {
    const times = rounds.map((round) => round.msPerTick);
    return { library, times, ms: median(times), checksums: new Set(rounds.map((round) => round.checksum)) };
  });
  const table = formatTable([
    ['library', 'ms/tick', 'range', 'ns/agent', 'checksum'],
    ...summaries.map(({ library, times, ms, checksums }) => [
      library,
      ms.toFixed(2),
      `${Math.min(...times).toFixed(2)}-${Math.max(...times).toFixed(2)}`,
      ((ms * 1e6) / workload.agents).toFixed(0),
      [...checksums].map((checksum) => checksum.toString(16).padStart(8, '0')).join(' '),
    ]),
  ]);

  const ours = summaries.find(({ library }) => library === 'ticktree');
  const [peer] = summaries.filter((summary) => summary !== ours).sort((a, b) => a.ms - b.ms);
  if (!ours || !peer) return table;
  return `${table}\n\nticktree is ${(peer.ms / ours.ms).toFixed(1)} times as fast as the fastest peer, ${peer.library}.`;
}

function formatTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell, column) => (column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]));
  return rows.map((row) => row.map(pad).join('   ')).join('\n');
}
