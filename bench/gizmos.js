// What `record` costs with and without gizmos: `node --expose-gc bench/gizmos.js`.
import { BehaviorManager, variable } from 'ticktree';
import { record, saveRecording } from 'ticktree/debug';
import { SpatialBuilder } from 'ticktree/spatial';
import { interleave } from './interleave.js';
import { median } from './median.js';
import { formatTable } from './report.js';

const AGENTS = 10;
const TICKS = 1000;
const CASES = { 'not recorded': undefined, recorded: {}, 'with gizmos': { gizmos: true } };

const route = [0, 1, 2, 3].map((corner) => ({ x: 20 * (corner % 2), y: 20 * Math.floor(corner / 2) }));
const patrol = new SpatialBuilder('Patrol')
  .perceive([], { target: variable('foe', null) })
  .patrol(route)
  .build();

/** Every agent walks in every tick, so that its place, its cone and its path are stored each time. */
function play(options) {
  const manager = new BehaviorManager();
  const recorder = options && record(manager, options);
  for (let index = 0; index < AGENTS; index++)
    manager.spawn(patrol, { position: { x: index, y: 1 }, forward: { x: 1, y: 0 } });
  // Processor time, since other programs on the machine disturb it less.
  const before = process.cpuUsage();
  for (let tick = 0; tick < TICKS; tick++) manager.update(1 / 60);
  const { user, system } = process.cpuUsage(before);
  return { microseconds: (user + system) / AGENTS / TICKS, recorder };
}

const cases = Object.values(CASES);
const times = interleave(cases.map((options) => () => play(options).microseconds));
const bytesOf = (options) => (options ? saveRecording(play(options).recorder).length / AGENTS / TICKS : 0);
console.log('For one patrolling agent and one tick.\n');
console.log(
  formatTable([
    ['', ...Object.keys(CASES)],
    ['microseconds', ...times.map((rounds) => median(rounds).toFixed(1))],
    ['bytes of a file', ...cases.map((options) => bytesOf(options).toFixed(0))],
  ]),
);
