// The order of a restore: all checks, then the old trees end, then the new ones come back, and then the game hears of it.
import { Blackboard } from '../../runtime/blackboard/blackboard';
import { variable } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { requireKnownOptions } from '../../runtime/common/options';
import { describe, pathStep } from '../../runtime/common/text';
import { requireDefinition, type AnyDefinition } from '../../runtime/definition/tree-definition';
import type { BaseTree } from '../../runtime/manager/base-tree';
import type { SpawnedTree } from '../../runtime/manager/core-manager';
import type { Crowd, ManagedRunner } from '../../runtime/manager/crowd';
import { restoreClocks, skipAgain, writeBookmark } from '../../runtime/manager/schedule-saving';
import { createRunner, discard } from '../../runtime/manager/spawn';
import { requireSound } from '../snapshot-error';
import { sharedValuesOf } from '../state/fields';
import { declaredIn, type Declared } from '../state/summary';
import { Mark, type FullManagerSnapshot, type FullTreeSnapshot, type SavedMember } from './format';
import { keepContents, resetOthers, writeVariables, type LoadedVariable } from './load-variables';
import type { DecodeOptions, RestoreOptions } from './options';
import { read, Reader, type LoadedTree } from './reader';
import { arrive, revive } from './revive';

export function restoreTree(
  crowd: Crowd,
  stored: FullTreeSnapshot,
  definition: AnyDefinition,
  agent: unknown,
  options: RestoreOptions,
): BaseTree {
  checkOptions('restore', options, 'share');
  requireDefinition('restore', definition);
  const { share } = options;
  const [reader, loaded] = read(stored, 'ticktree.tree-snapshot', (snapshot): [Reader, LoadedTree] => {
    const shared = snapshot.origins?.length ? sharedValuesOf(crowd.globals, share ?? []) : undefined;
    const reader = new Reader(crowd, snapshot, options, definition, shared);
    return [reader, reader.tree(snapshot.tree, reader.fitter.fit(snapshot.tree.shape, [definition]), reader.trees[0])];
  });
  const runner = createRunner(
    crowd,
    definition,
    agent,
    { ...loaded.saved.settings, share },
    crowd.spawned,
    reader.trees[0],
  );
  crowd.spawned++;
  crowd.add(runner);
  revive(runner, loaded, reader);
  // The shared variables were not saved with it, so they do not count it.
  givePlacesBack(
    runner,
    loaded.lostPlaces.filter((name) => runner.blackboard.homeOf(name) === runner.blackboard),
  );
  arrive(runner, loaded, reader);
  announce(crowd, reader.trees, reader);
  return runner.tree;
}

interface Member {
  readonly runner: ManagedRunner;
  readonly loaded: LoadedTree;
  readonly saved: SavedMember;
  /** `mapEntity` gave its agent no new id. */
  readonly isGone: boolean;
}

type SharedBoard = readonly [board: Blackboard, variables: LoadedVariable[], declared: Declared];

export function restoreManager(crowd: Crowd, stored: FullManagerSnapshot, options: DecodeOptions): BaseTree[] {
  checkOptions('restoreAll', options);
  const [reader, all, boards] = read(stored, 'ticktree.manager-snapshot', (snapshot) => load(crowd, snapshot, options));
  const { scheduler } = crowd;
  const members = all.filter(({ isGone }) => !isGone);
  const trees = members.map(({ runner }) => runner.tree);
  const setShared = (): void => {
    for (const [board, variables, declared] of boards) {
      resetOthers(board, variables, declared);
      writeVariables(board, variables, reader.values.instances);
    }
  };
  crowd.isolate(() => {
    for (const tree of crowd.trees) tree.destroy();
    crowd.seed = stored.seed;
    crowd.spawned = stored.spawned;
    restoreClocks(scheduler, stored);
    // The shared variables are set before the trees' hooks run, for them to read, and again after, in case they wrote.
    for (const { runner } of members) crowd.add(runner);
    setShared();
    const putBack = keepContents(
      boards.flatMap(([, variables]) => variables),
      reader.values.copies,
    );
    for (const { runner, loaded, saved } of members) revive(runner, loaded, reader, saved.since);
    if (members.some(({ runner }) => mayHaveWritten(runner))) {
      putBack();
      setShared();
    }
    for (const { runner, loaded, saved, isGone } of all) {
      givePlacesBack(runner, isGone ? reader.placesOf(saved.tasks, loaded.fit) : loaded.lostPlaces);
      if (isGone) leaveOut(runner, reader);
    }
    for (const { runner, loaded } of members) arrive(runner, loaded, reader);
    for (const { runner, saved } of members) skipAgain(scheduler, runner, saved.skipped);
    writeBookmark(scheduler, stored.bookmark ?? 0);
    announce(crowd, trees, reader);
  });
  return trees;
}

/** Checks and unpacks everything, and only then makes the runners, which are not in the manager yet. */
function load(crowd: Crowd, snapshot: FullManagerSnapshot, options: DecodeOptions): [Reader, Member[], SharedBoard[]] {
  const { seed, spawned, clock, frameClock, collected, frameDelta = 0, bookmark = 0, shapes } = snapshot;
  requireSound([seed, spawned, clock, frameClock, collected, frameDelta, bookmark].every(Number.isFinite));
  const reader = new Reader(crowd, snapshot, options);
  const trees = snapshot.trees.map((saved, index) => {
    const { shape, serial, since, skipped, squads } = saved;
    const times = skipped === undefined ? [] : [skipped[0], skipped[1], skipped[2], skipped[3] ?? 0];
    requireSound([serial, since, ...times].every(Number.isFinite) && squads.every((at) => snapshot.squads[at]?.shared));
    const fit = reader.fitter.fit(shape, reader.definitions.named(shapes[shape].name));
    const agent = reader.values.unpack(saved.agent);
    // What `decode` gave is the game's answer already, even if it is an id.
    const isId = typeof saved.agent !== 'object' || saved.agent?.[0] === 'bigint';
    const mapped = isId ? reader.entities.one(agent) : agent;
    const isGone = (mapped ?? null) === null && (agent ?? null) !== null;
    return { saved, loaded: reader.tree(saved, fit, reader.trees[index]), agent: isGone ? agent : mapped, isGone };
  });

  const declared = declaredIn(trees.map(({ loaded }) => loaded.fit.to));
  const boards = snapshot.squads.map((saved) => loadSquad(saved, declared.all, reader));
  boards.push([crowd.globals, reader.variables(snapshot.globals, declared.globals), declared.globals]);

  // The old crowd and the new one exist side by side for a moment, and the pages are not to keep room for both.
  crowd.pages.startAfresh();
  const members: Member[] = [];
  try {
    trees.forEach(({ saved, loaded, agent, isGone }, index) => {
      const given = { ...saved.settings, share: saved.squads.map((at) => boards[at][0]) };
      const runner = createRunner(crowd, loaded.fit.to.definition, agent, given, saved.serial, reader.trees[index]);
      members.push({ runner, loaded, saved, isGone });
    });
  } catch (error) {
    for (const { runner } of members) discard(runner);
    throw error;
  }
  return [reader, members, boards];
}

/** It is the game's own blackboard if `decode` gives one, and otherwise a new one with the keys of the definitions. */
function loadSquad(
  { shared, variables, board }: FullManagerSnapshot['squads'][number],
  all: Declared,
  reader: Reader,
): SharedBoard {
  const decoded = board === undefined ? null : (reader.values.unpack(board) as Blackboard);
  const own = decoded && brandOf(decoded) === 'blackboard' ? decoded : undefined;
  const keys = new Map(
    shared.flatMap(([name]) =>
      [all.keys.get(name) ?? own?.declared.get(name) ?? []].flat().map((key) => [name, key] as const),
    ),
  );
  const marked = Array.from(own?.declared.values() ?? []).flatMap(({ name, entity }) => (entity ? name : []));
  const declared = { keys, entityNames: all.entityNames.concat(marked) };
  const isEntity = (name: string): boolean =>
    variables.some(([other, , marks = 0]) => other === name && marks & Mark.Entity);
  const squad =
    own ??
    new Blackboard(
      shared.map(([name, clearsToNull]) => {
        const key = keys.get(name);
        return key && (key.initial === null) === clearsToNull
          ? key
          : variable(name, clearsToNull ? null : undefined, { entity: isEntity(name) });
      }),
    );
  return [squad, reader.variables(variables, declared), declared];
}

function mayHaveWritten({ embedded, program: { overrides } }: ManagedRunner): boolean {
  return overrides.onAwake || overrides.onRestore || embedded !== null;
}

/** A run that is dropped gets no `onEnd`, in which a semaphore would have done this. */
function givePlacesBack(runner: ManagedRunner, names: readonly string[]): void {
  for (const name of names) {
    const cell = runner.blackboard.find(name);
    if (cell && Number.isInteger(cell.value)) cell.value = Math.max(0, (cell.value as number) - 1);
  }
}

/** Makes a tree a destroyed one. None of the user's hooks is called, since they would have no agent to work on. */
function leaveOut(runner: ManagedRunner, { dropped }: Reader): void {
  const tree = runner.tree as SpawnedTree;
  discard(runner);
  runner.state = 'destroyed';
  const path = pathStep(tree.name);
  dropped.push({ tree, kind: 'agent', path, message: `${path} is left out, since mapEntity gave its agent no id.` });
}

function announce(crowd: Crowd, trees: readonly BaseTree[], { dropped, options: { onDropped } }: Reader): void {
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
