// The order of a restore: all checks, then the old trees end, then the new ones come back, and then the game hears of it.
import { Blackboard } from '../../runtime/blackboard/blackboard';
import { variable, type VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { requireKnownOptions } from '../../runtime/common/options';
import { describe, pathStep } from '../../runtime/common/text';
import { ARRIVE } from '../../runtime/definition/private-hooks';
import { requireDefinition, type AnyDefinition } from '../../runtime/definition/tree-definition';
import type { BaseTree } from '../../runtime/manager/base-tree';
import type { SpawnedTree } from '../../runtime/manager/core-manager';
import { createRunner, discard } from '../../runtime/manager/spawn';
import type { ManagedRunner, Crowd } from '../../runtime/manager/crowd';
import { restoreClocks, skipAgain, writeBookmark } from '../../runtime/manager/schedule-saving';
import { candidateFinder } from './definitions';
import type { DecodeOptions, RestoreOptions } from './options';
import { read, Reader, type Fit, type FittedTree } from './reader';
import { arrive, markEntities, revive } from './revive';
import type { FullManagerSnapshot, FullTreeSnapshot, SavedMember } from './snapshot';
import { requireSound } from './snapshot-error';
import { sharedValuesOf, type SavedVariables } from './variables';

export function restoreTree(
  crowd: Crowd,
  snapshot: FullTreeSnapshot,
  definition: AnyDefinition,
  agent: unknown,
  options: RestoreOptions,
): BaseTree {
  checkOptions('restore', options, 'share');
  requireDefinition('restore', definition);
  const { share } = options;
  const [reader, saved] = read(snapshot, 'ticktree.tree-snapshot', (): [Reader, FittedTree] => {
    const { tree, shapes, names, origins } = snapshot;
    const shared = origins?.length ? sharedValuesOf(crowd.globals, share ?? []) : undefined;
    const reader = new Reader(crowd, snapshot, options, { definition, shared });
    const fit = reader.fit(shapes[tree.shape], names?.[tree.shape], [definition]);
    return [reader, reader.tree(tree, fit, reader.trees[0])];
  });
  const runner = createRunner(crowd, definition, agent, { ...saved.settings, share }, crowd.spawned, reader.trees[0]);
  crowd.spawned++;
  crowd.add(runner);
  revive(runner, saved);
  arrive(runner, saved, reader);
  announce(crowd, reader.trees, reader, options);
  return runner.tree;
}

interface Loaded {
  reader: Reader;
  members: [ManagedRunner, FittedTree & Pick<SavedMember, 'since' | 'skipped'>][];
  /** The trees of the agents that `mapEntity` gave no new id. */
  gone: ManagedRunner[];
  boards: [Blackboard, SavedVariables<unknown>][];
}

export function restoreManager(crowd: Crowd, snapshot: FullManagerSnapshot, options: DecodeOptions): BaseTree[] {
  checkOptions('restoreAll', options);
  const { reader, members, gone, boards } = read(snapshot, 'ticktree.manager-snapshot', () =>
    load(crowd, snapshot, options),
  );
  const { scheduler } = crowd;
  const trees = members.map(([runner]) => runner.tree);
  const setShared = (): void => {
    for (const [board, values] of boards) board.replaceValues(values.map(([name, value]) => [name, value]));
  };
  crowd.isolate(() => {
    for (const tree of crowd.trees) tree.destroy();
    crowd.seed = snapshot.seed;
    crowd.spawned = snapshot.spawned;
    restoreClocks(scheduler, snapshot);
    // The shared variables are set before the trees' hooks run, for them to read, and again after, in case they wrote.
    for (const [runner] of members) crowd.add(runner);
    setShared();
    for (const [runner, saved] of members) revive(runner, saved, saved.since);
    if (members.some(([runner, saved]) => mayHaveWritten(runner, saved))) setShared();
    for (const [board, values] of boards) markEntities(board, values);
    for (const runner of gone) leaveOut(runner, reader);
    for (const [runner, saved] of members) arrive(runner, saved, reader);
    for (const [runner, saved] of members) skipAgain(scheduler, runner, saved.skipped);
    writeBookmark(scheduler, snapshot.bookmark ?? 0);
    announce(crowd, trees, reader, options);
  });
  return trees;
}

/** Makes a tree a destroyed one. None of the user's hooks is called, since they would have no agent to work on. */
function leaveOut(runner: ManagedRunner, reader: Reader): void {
  const tree = runner.tree as SpawnedTree;
  // Its semaphores, which hold nothing now, count the holders again.
  reader.lostRuns.add('semaphore');
  for (const task of runner.tasks) task[ARRIVE]?.(reader);
  discard(runner);
  runner.state = 'destroyed';
  const path = pathStep(tree.name);
  reader.dropped.push({
    tree,
    kind: 'agent',
    path,
    message: `${path} is left out, since mapEntity gave its agent no id.`,
  });
}

function mayHaveWritten({ embedded }: ManagedRunner, { program: { overrides } }: FittedTree): boolean {
  return overrides.onAwake || overrides.onRestore || embedded !== null;
}

/** Checks and unpacks everything, and only then makes the runners, which are not in the manager yet. */
function load(crowd: Crowd, snapshot: FullManagerSnapshot, options: DecodeOptions): Loaded {
  const { seed, spawned, clock, frameClock, collected, frameDelta = 0, bookmark = 0, shapes, names } = snapshot;
  requireSound([seed, spawned, clock, frameClock, collected, frameDelta, bookmark].every(Number.isFinite));
  const reader = new Reader(crowd, snapshot, options);
  const candidatesFor = candidateFinder(crowd, options);
  const fits = new Map<number, Fit>();
  const keys = new Map<string, VariableKey>();
  const trees = snapshot.trees.map((tree, index) => {
    const { shape, serial, since, skipped, squads } = tree;
    const times = skipped === undefined ? [] : [skipped[0], skipped[1], skipped[2], skipped[3] ?? 0];
    requireSound([serial, since, ...times].every(Number.isFinite) && squads.every((at) => snapshot.squads[at]?.shared));
    if (!fits.has(shape)) {
      const fit = reader.fit(shapes[shape], names?.[shape], candidatesFor(shapes[shape]));
      fits.set(shape, fit);
      fit.program.definition.summary.variables.forEach((key, name) => keys.set(name, key));
    }
    const agent = reader.values.unpack(tree.agent);
    // What `decode` gave is the game's answer already, even if it is an id.
    const isId = typeof tree.agent !== 'object' || tree.agent?.[0] === 'bigint';
    const mapped = isId ? reader.mapEntity(agent) : agent;
    const isGone = (mapped ?? null) === null && (agent ?? null) !== null;
    return [reader.tree(tree, fits.get(shape)!, reader.trees[index]), isGone ? agent : mapped, isGone] as const;
  });
  const boards: Loaded['boards'] = snapshot.squads.map(({ shared, variables, board }) => {
    const isEntity = (name: string): boolean =>
      !!keys.get(name)?.entity || variables.some((each) => each[0] === name && each[2]);
    const squad = squadOf(board === undefined ? null : reader.values.unpack(board), shared, isEntity);
    return [squad, reader.variables(variables, new Map([keys, squad.declared].flatMap(entityKeysOf)))];
  });
  boards.push([crowd.globals, reader.variables(snapshot.globals, keys)]);

  const members: Loaded['members'] = [];
  const gone: ManagedRunner[] = [];
  try {
    trees.forEach(([saved, agent, isGone], index) => {
      const { squads, serial, since, skipped } = snapshot.trees[index];
      const settings = { ...saved.settings, share: squads.map((at) => boards[at][0]) };
      const runner = createRunner(crowd, saved.program.definition, agent, settings, serial, reader.trees[index]);
      if (isGone) gone.push(runner);
      else members.push([runner, { ...saved, since, skipped }]);
    });
  } catch (error) {
    for (const [runner] of members) discard(runner);
    gone.forEach(discard);
    throw error;
  }
  return { reader, members, gone, boards };
}

function entityKeysOf(keys: ReadonlyMap<string, VariableKey>): [string, VariableKey][] {
  return Array.from(keys).filter(([, key]) => key.entity);
}

/** The game's own blackboard if `decode` gave one, and otherwise a new one. */
function squadOf(
  decoded: unknown,
  shared: FullManagerSnapshot['squads'][number]['shared'],
  isEntity: (name: string) => boolean,
): Blackboard {
  if (brandOf(decoded) === 'blackboard') return decoded as Blackboard;
  return new Blackboard(
    shared.map(([name, clearsToNull]) => variable(name, clearsToNull ? null : undefined, { entity: isEntity(name) })),
  );
}

function announce(crowd: Crowd, trees: readonly BaseTree[], { dropped }: Reader, { onDropped }: DecodeOptions): void {
  for (const tree of trees) crowd.spawnListeners.call(tree);
  if (onDropped) for (const each of dropped) onDropped(each);
  // A whole crowd loses the same things, so each line is printed once.
  else new Set(dropped.map(({ message }) => message)).forEach((line) => crowd.logger(line));
}

function checkOptions(where: string, options: DecodeOptions, ...more: string[]): void {
  requireKnownOptions(where, options, ['decode', 'definitions', 'ifChanged', 'onDropped', 'mapEntity', ...more]);
  const { ifChanged = 'refuse' } = options;
  if (!['refuse', 'adapt', 'restart'].includes(ifChanged)) {
    throw new TypeError(`${where}: "ifChanged" must be "refuse", "adapt" or "restart", not ${describe(ifChanged)}.`);
  }
  for (const name of ['onDropped', 'mapEntity'] as const) {
    if (options[name] !== undefined && typeof options[name] !== 'function') {
      throw new TypeError(`${where}: "${name}" must be a function.`);
    }
  }
}
