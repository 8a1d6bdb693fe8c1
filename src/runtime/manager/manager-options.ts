import type { TaskError } from '../common/task-error';
import { isDuration } from '../common/time';
import { FINITE, must, type OptionRules } from '../definition/option-check';

/** When `update` ticks: always, once so many seconds have been collected, or never. */
export type UpdateInterval = 'everyFrame' | number | 'manual';

/** The options of `new BehaviorManager`. */
export interface ManagerOptions<World, Tree> {
  /** Seeds every tree's random stream. The default is 0. */
  seed?: number;
  /** The default is `'everyFrame'`. */
  updateInterval?: UpdateInterval;
  /**
   * Spreads the trees that have one interval over the frames within it. An `updateInterval` in seconds then becomes
   * the interval that each tree starts with.
   */
  stagger?: boolean;
  /** How often a task may run in one tick: the laps that a loop can take. The default is 1. */
  executionsPerTick?: number;
  /** Hears of each tree that an error halted. Without it, the error is thrown once the other trees have ticked, unless it rejects a `run`. */
  onError?: (error: TaskError, tree: Tree) => void;
  /** Prints the lines of `logTaskChanges` and of the `log` task. The default is `console.log`. */
  logger?: (line: string) => void;
  /** The game's own world, which tasks and functions find in `context.world`. Trees that need more of it are compile errors. */
  world?: World;
}

export const MANAGER_OPTIONS: OptionRules = {
  seed: FINITE,
  updateInterval: must(
    '"everyFrame", "manual" or seconds',
    (value) => value === 'everyFrame' || value === 'manual' || isDuration(value),
  ),
  stagger: 'boolean',
  executionsPerTick: must(
    'a whole number from 1 to 2147483647',
    (value) => isDuration(value) && value > 0 && value === (value | 0),
  ),
  onError: 'function',
  logger: 'function',
  world: 'any',
};
