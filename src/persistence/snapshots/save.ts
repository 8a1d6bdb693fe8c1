// Makes the snapshot of a tree or of a manager.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { hasFactory, type VariableKey } from '../../runtime/blackboard/variable';
import { indexIn } from '../../runtime/common/index-in';
import { requireKnownOptions } from '../../runtime/common/options';
import { reachOf } from '../../runtime/common/reach';
import { pathStep, quote } from '../../runtime/common/text';
import { choiceProblem } from '../../runtime/definition/param-check';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { runnersIn } from '../../runtime/engine/embedded-tree';
import type { Program } from '../../runtime/engine/program/program';
import { isBusy } from '../../runtime/engine/state/tree-flags';
import type { Crowd, ManagedRunner } from '../../runtime/manager/crowd';
import { findTrees } from '../../runtime/manager/find-trees';
import { readBookmark, readSchedule } from '../../runtime/manager/schedule-saving';
import { heldBy } from '../migration/held-trees';
import { SnapshotError } from '../snapshot-error';
import { byName, sharedValuesOf } from '../state/fields';
import { slowAbortOf } from '../state/in-flight';
import { constantsOf, declaredIn, keysOf, summaryOf } from '../state/summary';
import { TREE_ROWS } from '../state/table';
import { GameObjects } from '../values/game-objects';
import {
  SNAPSHOT_VERSION,
  type FullManagerSnapshot,
  type FullTreeSnapshot,
  type SavedMember,
  type SavedTree,
  type SavedVariable,
  type Tables,
} from './format';
import type { SnapshotOptions } from './options';
import { Packer, type Surroundings } from './pack';
import { needsTickAfterRestore, refuseWork, requireSavable, TaskSaver } from './save-tasks';
import { VariableSaver } from './save-variables';

export function snapshotTree(runner: ManagedRunner, options: SnapshotOptions): FullTreeSnapshot {
  const name = pathStep(runner.tree.name);
  if (isBusy(runner)) throw new SnapshotError(`${name} cannot be saved from inside its own hooks. Save between ticks.`);
  if (runner.state === 'destroyed') throw new SnapshotError(`${name} cannot be saved, since it was destroyed.`);
  const saver = new Saver(runner.host, [runner], options);
  saver.packer.addOrigins(null, reachOf(sharedValuesOf(runner.host.globals, runner.tree.squads)));
  const tree = saver.saveTree(runner);
  return { format: 'ticktree.tree-snapshot', version: SNAPSHOT_VERSION, tree, ...saver.finish() };
}

export function snapshotManager(crowd: Crowd, options: SnapshotOptions): FullManagerSnapshot {
  const { scheduler, seed, spawned } = crowd;
  const { runners, clock, frameClock, frameDelta, collected } = scheduler;
  const saver = new Saver(crowd, runners, options);
  const { packer, variables } = saver;
  const squads = new Map<Blackboard, number>();
  const trees = runners.map((runner): SavedMember => {
    const { since, skipped } = readSchedule(scheduler, runner);
    const member = saver.saveTree(runner) as SavedMember;
    member.agent = packer.pack(runner.agent, () => `The agent of ${quote(runner.tree.name)}`);
    member.serial = runner.serial;
    member.since = since;
    if (skipped && !needsTickAfterRestore(runner)) member.skipped = skipped;
    member.squads = runner.tree.squads.map((squad) => indexIn(squads, squad));
    return member;
  });
  const declared = declaredIn(runners.map(({ program }) => program));
  return {
    format: 'ticktree.manager-snapshot',
    version: SNAPSHOT_VERSION,
    ...{ seed, spawned, clock, frameClock, frameDelta, collected, bookmark: readBookmark(scheduler) },
    globals: variables.save(crowd.globals, () => 'The global variable', declared.globals),
    squads: Array.from(squads.keys(), (squad) => {
      const keys = Array.from(squad.declared.values());
      // A variable that the load will have no key for gets its value now. Any other's function is not run.
      for (const key of keys)
        if (typeof key.initial !== 'function' || !declared.all.keys.has(key.name)) squad.cell(key);
      return {
        shared: keys.map(({ name, initial }: VariableKey): [string, boolean] => [name, initial === null]),
        variables: variables.save(squad, () => 'The squad variable', declared.all, true),
        ...(saver.around.encode(squad) !== undefined && { board: packer.pack(squad, () => 'A squad') }),
      };
    }),
    trees,
    ...saver.finish(),
  };
}

class Saver {
  readonly around: Surroundings;
  readonly packer: Packer;
  readonly variables: VariableSaver;
  readonly #tasks: TaskSaver;

  constructor(
    crowd: Crowd,
    runners: readonly ManagedRunner[],
    private readonly options: SnapshotOptions,
  ) {
    requireKnownOptions('snapshot', options, ['encode', 'inFlight']);
    const { encode, inFlight } = options;
    const problem = inFlight !== undefined && choiceProblem('inFlight', ['restart', 'fail'], inFlight);
    if (problem) throw new TypeError(`snapshot: ${problem}`);

    const game = new GameObjects().count(crowd, runners, encode);
    const hasAllAgents = runners.length === crowd.treeCount;
    const held = new Map<AnyDefinition, [string, string]>();
    const factories = new Set<string>();
    this.around = {
      world: crowd.world,
      trees: new Map(runners.map(({ tree }, index) => [tree, index])),
      held,
      factories,
      encode: (value) => game.encode(value),
      owns: (agent) => game.owns(agent) || (!hasAllAgents && findTrees(crowd, { agent }, 1).length > 0),
      hasClassOf: (object) => game.hasClassOf(object),
    };
    this.packer = new Packer(this.around);
    this.variables = new VariableSaver(this.packer, this.around);
    this.#tasks = new TaskSaver(this.packer, inFlight);

    const programs = new Set<Program>();
    for (const runner of runners) for (const { program } of runnersIn(runner)) programs.add(program);
    // The loop also visits the programs that it adds.
    for (const program of programs) {
      const { definition } = program;
      requireSavable(program, inFlight);
      for (const key of definition.variables) if (hasFactory(key)) factories.add(key.name);
      this.packer.addOrigins(definition.name, constantsOf(definition));
      heldBy(definition).forEach((place, tree) => {
        if (!held.has(tree)) held.set(tree, [definition.name, place]);
        programs.add(crowd.programOf(tree));
      });
    }
  }

  finish(): Tables {
    this.variables.finish();
    return { shapes: this.#tasks.shapes, ...this.packer.table };
  }

  saveTree(runner: ManagedRunner): SavedTree {
    const { program, variables: board } = runner;
    const stopping = slowAbortOf(runner);
    if (stopping !== undefined && !this.options.inFlight) refuseWork(stopping);
    const where = (what: string) => (): string => `${pathStep(runner.tree.name)}: ${what}`;
    const { entityNames } = summaryOf(program);
    const variables = board
      ? this.variables.save(board, where('the variable'), { keys: keysOf(runner), entityNames })
      : [];
    const startingValues = Array.from(board?.startingValues ?? [])
      .sort(byName)
      .map(([name, value]): SavedVariable => [
        name,
        this.packer.pack(value, where(`the starting value of ${quote(name)}`)),
      ]);
    const saved = Object.assign(this.#tasks.save(runner), { variables, startingValues }) as SavedTree;
    for (const [key, row] of TREE_ROWS) (saved as unknown as Record<string, unknown>)[key] = row.read(runner);
    return saved;
  }
}
