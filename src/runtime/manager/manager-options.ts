import { requireKnownOptions } from '../common/options';
import type { TaskError } from '../common/task-error';
import { describe, quote } from '../common/text';
import { isDuration } from '../common/time';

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
  /** Hears of each tree that an error halted. Without it, the error is thrown once the other trees have ticked. */
  onError?: (error: TaskError, tree: Tree) => void;
  /** Prints the lines of `logTaskChanges` and of the `log` task. The default is `console.log`. */
  logger?: (line: string) => void;
  /** The game's own world, which tasks and functions find in `context.world`. Trees that need more of it are compile errors. */
  world?: World;
}

export function checkOptions(options: ManagerOptions<unknown, never>): void {
  const where = 'new BehaviorManager';
  requireKnownOptions(where, options, [
    'seed',
    'updateInterval',
    'stagger',
    'executionsPerTick',
    'onError',
    'logger',
    'world',
  ]);
  const need = (name: keyof typeof options, isValid: boolean, expected: string): void => {
    if (isValid || options[name] === undefined) return;
    throw new RangeError(`${where}: ${quote(name)} must be ${expected}, not ${describe(options[name])}.`);
  };
  const { seed, updateInterval, executionsPerTick: runs = 1, onError, logger } = options;
  const isNamedInterval = updateInterval === 'everyFrame' || updateInterval === 'manual';
  need('seed', Number.isFinite(seed), 'a finite number');
  need('updateInterval', isNamedInterval || isDuration(updateInterval), '"everyFrame", "manual" or seconds');
  need('executionsPerTick', runs > 0 && runs === (runs | 0), 'a whole number from 1 to 2147483647');
  need('stagger', typeof options.stagger === 'boolean', 'true or false');
  need('onError', typeof onError === 'function', 'a function');
  need('logger', typeof logger === 'function', 'a function');
}
