// The table of an agent's state. Snapshots store and check what it lists, and checksums and fingerprints compare it.
// Beside it stand the variables and the tasks' fields, which hold the game's values.
import { RandomStream } from '../../runtime/common/random';
import type { TaskStatus } from '../../runtime/common/status';
import { TaskError } from '../../runtime/common/task-error';
import { messageOf } from '../../runtime/common/text';
import { overrideProblem, overridesOf, withSettings, type TreeSettings } from '../../runtime/definition/settings';
import type { TaskRecord } from '../../runtime/engine/state/records';
import { deltaTimeOf } from '../../runtime/engine/state/runner';
import { beginTick, isEnabled, setEnabled } from '../../runtime/engine/state/tree-flags';
import type { ManagedRunner } from '../../runtime/manager/crowd';
import { readPace, writeOwed, writePace, type SavedPace } from '../../runtime/manager/schedule-saving';
import { stablePath } from '../migration/identity';

/** One piece of state. Snapshots store it under its key in the table, so a key cannot be renamed. */
export interface Row<Value> {
  /** What a fingerprint calls it. Without one, it changes nothing that the tree does, and is not compared. */
  readonly label?: string;
  /** Whether the engine could have left this value. Stored data may have been damaged. */
  isSound(value: Value): boolean;
  /** The part of the value that is compared, if that is not all of it. */
  compared?(value: Value): unknown;
}

export interface TreeRow<Value> extends Row<Value> {
  read(runner: ManagedRunner): Value;
  /** For a new runner that is not running yet. */
  write(runner: ManagedRunner, value: Value): void;
}

/** The state of a tree as a whole. */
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

const isBoolean = (value: unknown): boolean => typeof value === 'boolean';
const areNumbers = (values: unknown, count: number): boolean =>
  Array.isArray(values) && values.length === count && values.every(Number.isFinite);

export const TREE_STATE: { readonly [Key in keyof TreeRecord]: TreeRow<TreeRecord[Key]> } = {
  time: {
    label: 'time',
    read: (runner) => runner.now,
    write: (runner, time) => (runner.time = time),
    isSound: Number.isFinite,
    compared: roughly,
  },
  deltaTime: { read: deltaTimeOf, write: (runner, time) => (runner.deltaTime = time), isSound: Number.isFinite },
  owed: {
    label: 'time owed',
    read: (runner) => runner.host.scheduler.owedTo(runner),
    write: writeOwed,
    isSound: Number.isFinite,
    compared: roughly,
  },
  pace: {
    label: 'interval',
    read: readPace,
    write: (runner, pace) => writePace(runner.host.scheduler, runner, pace),
    isSound: (pace) => areNumbers(pace, 2),
    compared: (pace) => pace.map(roughly),
  },
  hasTicked: {
    read: (runner) => runner.ticks !== 0,
    write: (runner, hasTicked) => hasTicked && beginTick(runner),
    isSound: isBoolean,
  },
  enabled: { label: 'enabled', read: isEnabled, write: setEnabled, isSound: isBoolean },
  random: {
    label: 'random stream',
    read: ({ randomStream, host, serial }) => (randomStream ?? new RandomStream(host.seed, serial)).read(),
    write: (runner, state) => runner.random.write(state),
    isSound: (state) => areNumbers(state, 4),
  },
  settings: {
    label: 'settings',
    read: (runner) => overridesOf(runner.settings),
    write: (runner, given) => (runner.settings = withSettings(runner.program.definition.settings, given)),
    isSound: (given) => Object.entries(given).every(([name, value]) => !overrideProblem(name, value)),
    compared: ({ description, logTaskChanges, ...given }) => given,
  },
  error: {
    label: 'error',
    read: (runner) => (runner.error ? [stablePath(runner, runner.error.path), messageOf(runner.error.cause)] : null),
    write: (runner, error) => (runner.error = error ? new TaskError(error[0], new Error(error[1])) : undefined),
    isSound: (error) => error === null || (typeof error[0] === 'string' && typeof error[1] === 'string'),
    // Engines word their messages differently.
    compared: (error) => error?.[0],
  },
};

export const TREE_ROWS = /* @__PURE__ */ Object.entries(TREE_STATE) as [keyof TreeRecord, TreeRow<unknown>][];

const isResult = (status: TaskStatus): boolean => status === 'success' || status === 'failure';
const timeRow = (label: string): Row<number | null> => ({
  label,
  isSound: (time) => time === null || Number.isFinite(time),
  compared: (time) => time && roughly(time),
});

/** The state that the engine keeps of each task. `readTask` and `writeTask` know where it lies. */
export const TASK_STATE: { readonly [Key in keyof TaskRecord]-?: Row<Exclude<TaskRecord[Key], undefined>> } = {
  phase: { label: 'phase', isSound: (phase) => phase === 'running' || phase === 'holding' },
  result: { label: 'result', isSound: isResult },
  verdict: { label: 'forced result', isSound: isResult },
  child: { label: 'current child', isSound: (child) => Number.isInteger(child) && child >= 0 },
  wakeAt: /* @__PURE__ */ timeRow('wake time'),
  serviceAt: /* @__PURE__ */ timeRow('time of the next call'),
  // These two only decide whether a hook is called. What the hook then does shows elsewhere.
  awoken: { isSound: isBoolean },
  changed: { isSound: isBoolean },
};

export const TASK_ROWS = /* @__PURE__ */ Object.entries(TASK_STATE) as [keyof TaskRecord, Row<unknown>][];

/**
 * The library's own times count to the microsecond. A tree that slept adds up the same frames in another order than
 * one that did not, which can change the last bits.
 */
export function roughly(seconds: number): number {
  // The offset keeps round numbers of seconds away from the edge between two steps. Adding 0 turns -0 into 0.
  return Math.floor(seconds * 1e6 + 0.4321) / 1e6 + 0;
}
