// What `record` costs the guard workload: `node --expose-gc bench/recording.js`.
import { record } from 'ticktree/debug';
import { interleave } from './interleave.js';
import { median } from './median.js';
import { formatTable } from './report.js';
import { Simulation } from './simulation.js';

const CASES = {
  'never recorded': () => {},
  detached: (manager) => record(manager).detach(),
  '10 trees': (manager) => record(manager, { trees: manager.trees.slice(0, 10) }),
  'all trees': (manager) => record(manager),
};

const measures = [];
for (const begin of Object.values(CASES)) {
  const simulation = await Simulation.load('guard', 'ticktree');
  begin(simulation.crowd.manager);
  simulation.advance(simulation.workload.checkedTicks);
  measures.push(() => simulation.time(300, 3));
}
const times = interleave(measures).map((rounds) => median(rounds).toFixed(2));
console.log('Milliseconds per tick of 10,000 guards.\n');
console.log(formatTable([Object.keys(CASES), times]));
