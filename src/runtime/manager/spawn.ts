import type { Blackboard } from '../blackboard/blackboard';
import type { AnyKeys, ValuesFor } from '../blackboard/keys';
import { nearMissProblem } from '../blackboard/near-miss';
import { brandOf } from '../common/brand';
import { isPlainObject } from '../common/plain-data';
import { RandomStream } from '../common/random';
import { quote } from '../common/text';
import { requireFiniteSeconds } from '../common/time';
import { checkOptions, FINITE, must, type OptionRules } from '../definition/option-check';
import { overrideProblem, SETTING_NAMES, withSettings, type TreeSettings } from '../definition/settings';
import { requireDefinition, type AnyDefinition } from '../definition/tree-definition';
import { bindTasks, createOwnTasks, unbindTasks } from '../engine/instances';
import { releaseState } from '../engine/state/runner';
import { RUNNER, type BaseTree } from './base-tree';
import type { ManagedRunner, Crowd } from './crowd';
import { ScheduledRunner } from './scheduler';
import { logIfAsked } from './task-log';

/** The third argument of `spawn`: overrides of the definition's settings, and what is particular to this agent. */
export interface SpawnOptions<Keys = AnyKeys> extends Partial<TreeSettings> {
  /** Starting values of the tree's own variables, by name. They are used as they are, not copied. */
  variables?: ValuesFor<Keys, 'global'>;
  /** Squad blackboards. This tree uses their keys in place of its own. */
  share?: readonly Blackboard[];
  /** Seeds this tree's random stream, in place of the manager's seed and the spawn number. */
  seed?: number;
  /** The first value of `tree.updateInterval`. */
  updateInterval?: number;
}

const SPAWN_OPTIONS: OptionRules = {
  ...Object.fromEntries(SETTING_NAMES.map((name) => [name, overrideProblem])),
  variables: must('an object of names and values', isPlainObject),
  share: must(
    'an array of blackboards',
    (value) => Array.isArray(value) && value.every((board) => brandOf(board) === 'blackboard'),
  ),
  seed: FINITE,
  updateInterval: (name, value) => void requireFiniteSeconds(name, value as number),
};

/**
 * Makes an idle tree that is not in the manager's roster yet. If it throws, nothing is left behind.
 * A restore passes the `tree` that it made in advance.
 */
export function createRunner(
  crowd: Crowd,
  definition: AnyDefinition,
  agent: unknown,
  options: SpawnOptions | undefined,
  serial: number,
  tree: BaseTree = crowd.createTree(),
): ManagedRunner {
  requireDefinition('spawn', definition);
  if (options !== undefined) checkOptions(`Spawning ${quote(definition.name)}`, options, SPAWN_OPTIONS);
  const settings = options ? withSettings(definition.settings, options) : definition.settings;
  const runner = new ScheduledRunner(crowd, crowd.programOf(definition), agent, settings, serial) as ManagedRunner;
  runner.tree = tree;
  tree[RUNNER] = runner;
  crowd.scheduler.setInterval(runner, options?.updateInterval ?? crowd.treeInterval);
  logIfAsked(runner, crowd.log);
  if (options?.seed !== undefined) runner.randomStream = new RandomStream(options.seed, -1);
  if (options?.share?.length) {
    for (const squad of (runner.blackboard.squads = [...options.share])) crowd.share(squad);
  }
  try {
    createOwnTasks(runner);
    if (options?.variables) setStartingValues(runner, options.variables);
    bindTasks(runner);
  } catch (error) {
    discard(runner);
    throw error;
  }
  return runner;
}

function setStartingValues({ blackboard, program }: ManagedRunner, values: Readonly<Record<string, unknown>>): void {
  const names = Object.keys(values);
  for (const name of names) {
    // A name that only functions use may also be some other tree's global. With a cell here, it is this tree's own.
    blackboard.ownCell(name);
    const problem =
      blackboard.homeOf(name) === blackboard
        ? nearMissProblem(name, blackboard.declared, names)
        : `The variable ${quote(name)} is shared. Set it on its blackboard.`;
    if (problem) throw new TypeError(`Spawning ${quote(program.definition.name)}: ${problem}`);
    blackboard.set(name, values[name]);
    (blackboard.startingValues ??= new Map()).set(name, values[name]);
  }
}

/** Undoes `createRunner`. */
export function discard(runner: ManagedRunner): void {
  runner.board?.unsubscribeAll();
  unbindTasks(runner);
  releaseState(runner);
}
