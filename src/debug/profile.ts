// What each task costs over a whole crowd. Unlike a recording it keeps only totals, so its memory does not grow.
import type { AnyDefinition } from '../runtime/definition/tree-definition';
import { Status } from '../runtime/engine/program/status';
import type { Tracer } from '../runtime/engine/state/runner';
import { addTracer } from '../runtime/engine/trace';
import { RUNNER, type BaseTree } from '../runtime/manager/base-tree';
import type { CoreManager } from '../runtime/manager/core-manager';
import { CROWD } from '../runtime/manager/crowd';
import { Stopwatch } from './recording/stopwatch';
import { fullIdOf } from './view/inner-trees';
import { haveSameTasks } from './view/same-tasks';
import { viewOf } from './view/tree-view';

/** One task's totals over all the trees. */
export interface ProfileRow {
  readonly id: string;
  /** How often it started. */
  readonly runs: number;
  /** How often its own code was asked: in a run, or by its watch. */
  readonly calls: number;
  readonly successes: number;
  readonly failures: number;
  readonly aborts: number;
  /** What its own code has taken, without its children's, by the profile's clock. */
  readonly cost: number;
}

/** A profile so far, as plain data. */
export interface ProfileReport {
  /** The manager's ticks since the profile began. */
  readonly ticks: number;
  /** How many trees it measures, or did when it was stopped. */
  readonly trees: number;
  /** The definition's tasks in depth-first order, then those that have run inside its dynamic subtrees. */
  readonly rows: readonly ProfileRow[];
}

/** A profile that is being taken. */
export interface Profile {
  report(): ProfileReport;
  /** The trees go back to full speed, and the report stays. */
  stop(): void;
}

type Counts = Record<'runs' | 'calls' | 'successes' | 'failures' | 'aborts', number>;

/** Measures every tree that has this definition or an equal one, later ones too. Until `stop`, they take no short cuts. */
export function startProfile(
  manager: CoreManager,
  definition: AnyDefinition,
  clock: () => number = () => performance.now(),
): Profile {
  const crowd = manager[CROWD];
  const view = viewOf(definition);
  const counts = new Map(view.tasks.map(({ id }) => [id, noCounts()]));
  const costs = new Map<string, number>();
  const stopwatch = new Stopwatch(clock);
  const measured = new Map<unknown, () => void>();
  let ticks = 0;
  let treesAtStop: number | undefined;

  const drop = (tree: unknown): void => {
    measured.get(tree)?.();
    measured.delete(tree);
  };
  const consider = (tree: BaseTree): void => {
    if (tree.state === 'destroyed' || !haveSameTasks(viewOf(tree.definition), view)) drop(tree);
    else if (!measured.has(tree)) measured.set(tree, addTracer(tree[RUNNER], tracer));
  };
  const tracer: Tracer = (runner, type, node, detail) => {
    const id = node ? fullIdOf(runner, node) : undefined;
    stopwatch.stop(costs, type, id, detail);
    if (type === 'swap') consider(runner.tree as BaseTree);
    if (id !== undefined) {
      let row = counts.get(id);
      if (!row) counts.set(id, (row = noCounts()));
      if (type === 'start') row.runs++;
      else if (type === 'update' || type === 'check') row.calls++;
      else if (type === 'end') row[detail === Status.Success ? 'successes' : 'failures']++;
      else if (type === 'abort') row.aborts++;
    }
    stopwatch.start();
  };
  const considerAll = (): void => {
    for (const tree of Array.from(measured.keys())) consider(tree as BaseTree);
    for (const tree of crowd.trees) consider(tree);
  };
  const removers = [
    crowd.spawnListeners.add(consider),
    crowd.destroyListeners.add(drop),
    crowd.rewindListeners.add(considerAll),
    crowd.tickListeners.add(() => void ticks++),
  ];
  considerAll();
  return {
    report: () => ({
      ticks,
      trees: treesAtStop ?? measured.size,
      rows: Array.from(counts, ([id, row]) => ({ id, ...row, cost: costs.get(id) ?? 0 })),
    }),
    stop: () => {
      treesAtStop ??= measured.size;
      for (const remove of removers.splice(0)) remove();
      for (const tree of Array.from(measured.keys())) drop(tree);
    },
  };
}

function noCounts(): Counts {
  return { runs: 0, calls: 0, successes: 0, failures: 0, aborts: 0 };
}
