// Makes the snapshot of a tree or of a manager.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { hasFactory } from '../../runtime/blackboard/variable';
import { indexIn } from '../../runtime/common/index-in';
import { sortByName } from '../../runtime/common/lists';
import { reachOf, type Reach } from '../../runtime/common/reach';
import { pathStep, quote } from '../../runtime/common/text';
import { checkOptions } from '../../runtime/definition/option-check';
import { runnersIn } from '../../runtime/engine/embedded-tree';
import type { Program } from '../../runtime/engine/program/program';
import { isBusy } from '../../runtime/engine/state/tree-flags';
import type { Crowd, ManagedRunner } from '../../runtime/manager/crowd';
import { readBookmark, readSchedule } from '../../runtime/manager/schedule-saving';
import { heldBy } from '../migration/held-trees';
import { identitiesOf } from '../migration/identity';
import { refuse } from '../snapshot-error';
import { cellsOf, ownCellsOf, sharedValuesOf } from '../state/fields';
import { slowAbortOf } from '../state/in-flight';
import { constantsOf, declaredIn, keysOf, summaryOf } from '../state/summary';
import { readTree } from '../state/table';
import { GameObjects } from '../values/game-objects';
import {
  SNAPSHOT_VERSION,
  type FullManagerSnapshot,
  type FullTreeSnapshot,
  type Origin,
  type SavedMember,
  type SavedTree,
  type SavedVariable,
  type Tables,
} from './format';
import type { SnapshotOptions } from './options';
import { createPacker, type Packer } from './pack';
import { needsTickAfterRestore, refuseWork, requireSavable, saveTasks, type TaskSaver } from './save-tasks';
import { saveLeftOut, saveVariables, type VariableSaver } from './save-variables';

type Saver = TaskSaver & VariableSaver;

export function snapshotTree(runner: ManagedRunner, options: SnapshotOptions): FullTreeSnapshot {
  const name = pathStep(runner.tree.name);
  if (isBusy(runner)) refuse(`${name} cannot be saved from inside its own hooks. Save between ticks.`);
  if (runner.state === 'destroyed') refuse(`${name} cannot be saved, since it was destroyed.`);
  const saver = beginSave(runner.host, [runner], options);
  addOrigins(saver, null, reachOf(sharedValuesOf(runner.host.globals, runner.tree.squads)));
  const tree = saveTree(saver, runner);
  return { format: 'ticktree.tree-snapshot', version: SNAPSHOT_VERSION, tree, ...finishSave(saver) };
}

export function snapshotManager(crowd: Crowd, options: SnapshotOptions): FullManagerSnapshot {
  const { scheduler } = crowd;
  const { runners } = scheduler;
  const saver = beginSave(crowd, runners, options);
  const { pack, game } = saver;
  const squads = new Map<Blackboard, number>();
  const trees = runners.map((runner): SavedMember => {
    const { since, skipped } = readSchedule(scheduler, runner);
    const member = saveTree(saver, runner) as SavedMember;
    member.agent = pack(runner.agent, () => `The agent of ${quote(runner.tree.name)}`);
    member.serial = runner.serial;
    member.since = since;
    if (skipped && !needsTickAfterRestore(runner)) member.skipped = skipped;
    member.squads = runner.tree.squads.map((squad) => indexIn(squads, squad));
    return member;
  });
  const [all, globals] = declaredIn(runners.map(({ program }) => program));
  return {
    format: 'ticktree.manager-snapshot',
    version: SNAPSHOT_VERSION,
    seed: crowd.seed,
    spawned: crowd.spawned,
    clock: scheduler.clock,
    carry: scheduler.carry,
    frameClock: scheduler.frameClock,
    frameDelta: scheduler.frameDelta,
    collected: scheduler.collected,
    bookmark: readBookmark(scheduler),
    globals: saveVariables(saver, cellsOf(crowd.globals), () => 'The global variable', globals),
    squads: Array.from(squads.keys(), (squad) => ({
      shared: Array.from(squad.declared, ([name, key]): [string, boolean] => {
        // A variable that the load will have no key for gets its value now. Any other's function is not run.
        if (typeof key.initial !== 'function' || !all.keys.has(name)) squad.cell(key);
        return [name, key.initial === null];
      }),
      variables: saveVariables(saver, cellsOf(squad), () => 'The squad variable', all, squad),
      ...(game.encode(squad) !== undefined && { board: pack(squad, () => 'A squad') }),
    })),
    trees,
    ...finishSave(saver),
  };
}

/** Checks that the trees can be saved, and notes all that their values may refer to. */
function beginSave(crowd: Crowd, runners: readonly ManagedRunner[], options: SnapshotOptions): Saver {
  checkOptions('snapshot', options, { encode: 'any', inFlight: ['restart', 'fail'] });
  const { inFlight } = options;
  const game = new GameObjects().count(crowd, runners, options.encode);
  const packer = createPacker(game);
  const { references } = packer;
  const programs = new Set<Program>();
  runners.forEach((runner, index) => {
    references.set(runner.tree, ['tree', index]);
    for (const { program } of runnersIn(runner)) programs.add(program);
  });
  references.set(crowd.world, ['world']);
  // The loop also visits the programs that it adds.
  for (const program of programs) {
    const { definition } = program;
    requireSavable(program, inFlight);
    for (const key of definition.variables) if (hasFactory(key)) packer.factories.add(key.name);
    addOrigins(packer, definition.name, constantsOf(definition));
    heldBy(definition).forEach((place, tree) => {
      if (!references.has(tree)) references.set(tree, ['definition', tree.name, definition.name, place]);
      programs.add(crowd.programOf(tree));
    });
  }
  return Object.assign(packer, { game, inFlight, shapes: new Map(), leftOut: [] });
}

function addOrigins({ table, origins }: Packer, root: Origin[0], reach: Reach): void {
  if (reach.isPartial) table.hasAllOrigins = false;
  reach.forEach((path, object) => origins.has(object) || origins.set(object, [root, ...path]));
}

function saveTree(saver: Saver, runner: ManagedRunner): SavedTree {
  const stopping = slowAbortOf(runner);
  if (stopping !== undefined && !saver.inFlight) refuseWork(stopping);
  const where = (what: string) => (): string => `${pathStep(runner.tree.name)}: the ${what}`;
  const declared = { keys: keysOf(runner), entityNames: summaryOf(runner.program).entityNames };
  const variables = saveVariables(saver, ownCellsOf(runner), where('variable'), declared);
  const startingValues = sortByName(Array.from(runner.board?.startingValues ?? [])).map(
    ([name, value]): SavedVariable => [name, saver.pack(value, where(`starting value of ${quote(name)}`))],
  );
  return Object.assign(saveTasks(saver, runner), { variables, startingValues }, readTree(runner));
}

function finishSave(saver: Saver): Tables {
  saveLeftOut(saver);
  const shapes = Array.from(saver.shapes.keys(), (program) => ({
    name: program.definition.name,
    tasks: identitiesOf(program).map((identity) => ({ ...identity })),
  }));
  return { shapes, ...saver.table };
}
