// The table of a tree's state as a whole. Snapshots store and check its rows, and `rollback/compared.ts` says how checksums
// compare them. Beside it stand each task's `TaskRecord`, and the variables and fields, which hold the game's values.
import { RandomStream } from '../../runtime/common/random';
import { TaskError } from '../../runtime/common/task-error';
import { messageOf } from '../../runtime/common/text';
import { overrideProblem, overridesOf, withSettings, type TreeSettings } from '../../runtime/definition/settings';
import { deltaTimeOf } from '../../runtime/engine/state/runner';
import { beginTick, isEnabled, setEnabled } from '../../runtime/engine/state/tree-flags';
import type { ManagedRunner } from '../../runtime/manager/crowd';
import { readPace, writePace, type SavedPace } from '../../runtime/manager/schedule-saving';
import { stablePath } from '../migration/identity';

/** Snapshots store each row under its key, so a key cannot be renamed. */
export interface TreeRecord {
  time: number;
  deltaTime: number;
  /** The time that it has been given and not yet ticked with. */
  owed: number;
  pace: SavedPace;
  /** Until it has, a new interval does not make it wait. */
  hasTicked: boolean;
  enabled: boolean;
  random: number[];
  /** What `spawn` or the game has overridden. */
  settings: Partial<TreeSettings>;
  error: [path: string, message: string] | null;
}

export function readTree(runner: ManagedRunner): TreeRecord {
  const { host, error } = runner;
  return {
    time: runner.now,
    deltaTime: deltaTimeOf(runner),
    owed: host.scheduler.owedTo(runner),
    pace: readPace(runner),
    hasTicked: runner.ticks !== 0,
    enabled: isEnabled(runner),
    random: (runner.randomStream ?? new RandomStream(host.seed, runner.serial)).read(),
    settings: overridesOf(runner.settings),
    error: error ? [stablePath(runner, error.path), messageOf(error.cause)] : null,
  };
}

/** For a new runner that is not running yet. */
export function writeTree(runner: ManagedRunner, record: TreeRecord): void {
  runner.time = record.time;
  runner.deltaTime = record.deltaTime;

  writePace(runner.host.scheduler, runner, record.pace, record.owed);
  if (record.hasTicked) beginTick(runner);
  setEnabled(runner, record.enabled);
  runner.random.write(record.random);
  runner.settings = withSettings(runner.program.definition.settings, record.settings);
  if (record.error) runner.error = new TaskError(record.error[0], new Error(record.error[1]));
}

/** Whether the engine could have left these values. Stored data may have been damaged. */
export function isSoundTree(record: TreeRecord): boolean {
  const { pace, random, error } = record;
  return (
    [[record.time, record.deltaTime, record.owed], pace, random].every((list) => list.every(Number.isFinite)) &&
    pace.length === 2 &&
    random.length === 4 &&
    typeof record.hasTicked === 'boolean' &&
    typeof record.enabled === 'boolean' &&
    Object.entries(record.settings).every(([name, value]) => !overrideProblem(name, value)) &&
    (error === null || (typeof error[0] === 'string' && typeof error[1] === 'string'))
  );
}
