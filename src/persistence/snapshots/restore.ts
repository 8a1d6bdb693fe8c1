// The order of a restore: all checks, then the old trees end, then the new ones come back, and then the game hears of it.
import { Blackboard } from '../../runtime/blackboard/blackboard';
import { Source } from '../../runtime/blackboard/cell';
import { makeKey, type VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { isEmpty, unique } from '../../runtime/common/lists';
import { pathStep } from '../../runtime/common/text';
import { checkOptions, type OptionRules } from '../../runtime/definition/option-check';
import { requireDefinition, type AnyDefinition } from '../../runtime/definition/tree-definition';
import type { BaseTree } from '../../runtime/manager/base-tree';
import type { SpawnedTree } from '../../runtime/manager/core-manager';
import type { Crowd, ManagedRunner } from '../../runtime/manager/crowd';
import { restoreClocks, skipAgain, writeBookmark } from '../../runtime/manager/schedule-saving';
import { createRunner, discard } from '../../runtime/manager/spawn';
import { requireSound } from '../snapshot-error';
import { sharedValuesOf } from '../state/fields';
import { declaredBy, declaredIn, type Declared } from '../state/summary';
import { keepContents } from './containers';
import { definitionsNamed } from './definitions';
import { isGone, mapId } from './entities';
import { Mark, type FullManagerSnapshot, type FullTreeSnapshot, type SavedMember } from './format';
import { beginLoad, drop, read, type Load } from './load';
import { readVariables, writeShared, type LoadedVariable } from './load-variables';
import type { DecodeOptions, RestoreOptions } from './options';
import { loadTree, placesOf, type LoadedTree } from './reader';
import { arrive, revive } from './revive';

const DECODE_OPTIONS: OptionRules = {
  decode: 'any',
  definitions: 'any',
  ifChanged: ['refuse', 'adapt', 'restart'],
  onDropped: 'function',
  mapEntity: 'function',
};

export function restoreTree(
  crowd: Crowd,
  stored: FullTreeSnapshot,
  definition: AnyDefinition,
  agent: unknown,
  options: RestoreOptions,
): BaseTree {
  checkOptions('restore', options, { ...DECODE_OPTIONS, share: 'any' });
  requireDefinition('restore', definition);
  const { share } = options;
  const [load, loaded] = read(stored, 'ticktree.tree-snapshot', (snapshot): [Load, LoadedTree] => {
    const shared = snapshot.origins?.length ? sharedValuesOf(crowd.globals, share ?? []) : undefined;
    const load = beginLoad(crowd, snapshot, options, [definition], shared);
    return [load, loadTree(load, snapshot.tree, load.fit(snapshot.tree.shape, [definition]))];
  });
  const runner = createRunner(crowd, definition, agent, { ...loaded.saved.settings, share }, crowd.spawned, load.tree);
  crowd.spawned++;
  crowd.add(runner);
  revive(load, runner, loaded);
  // The shared variables were not saved with it, so they do not count it.
  givePlacesBack(
    runner,
    loaded.lostPlaces.filter((name) => runner.blackboard.homeOf(name) === runner.blackboard),
  );
  arrive(load, runner, loaded.root);
  announce(load, crowd, load.trees);
  return runner.tree;
}

/** `isLeftOut` if `mapEntity` gave its agent no new id. */
type Member = readonly [runner: ManagedRunner, loaded: LoadedTree<SavedMember>, isLeftOut: boolean];

type SharedBoard = readonly [board: Blackboard, variables: LoadedVariable[], declared: Declared];

export function restoreManager(crowd: Crowd, stored: FullManagerSnapshot, options: DecodeOptions): BaseTree[] {
  checkOptions('restoreAll', options, DECODE_OPTIONS);
  const [load, all, boards] = read(stored, 'ticktree.manager-snapshot', (each) => loadManager(crowd, each, options));
  const { scheduler } = crowd;
  const members = all.filter(([, , isLeftOut]) => !isLeftOut);
  const trees = members.map(([runner]) => runner.tree);
  const setShared = (): void => boards.forEach((board) => writeShared(load, ...board));
  crowd.isolate(() => {
    for (const tree of crowd.trees) tree.destroy();
    crowd.seed = stored.seed;
    crowd.spawned = stored.spawned;
    restoreClocks(scheduler, stored);
    // The shared variables are set before the trees' hooks run, for them to read, and again after, in case they wrote.
    for (const [runner] of members) crowd.add(runner);
    setShared();
    const values = boards.flatMap(([, variables]) => variables.map(({ value }) => value));
    const putBack = keepContents(values, load.isCopy);
    for (const [runner, loaded] of members) revive(load, runner, loaded, loaded.saved.since);
    if (
      members.some(([{ embedded, program }]) => embedded || program.overrides.onAwake || program.overrides.onRestore)
    ) {
      putBack();
      setShared();
    }
    for (const [runner, { saved, root, lostPlaces }, isLeftOut] of all) {
      givePlacesBack(runner, isLeftOut ? placesOf(load, saved.tasks, root.fit) : lostPlaces);
      if (!isLeftOut) continue;
      // It becomes a destroyed tree. None of the user's hooks is called, since they would have no agent to work on.
      discard(runner);
      runner.state = 'destroyed';
      load.tree = runner.tree as SpawnedTree;
      drop(load, 'agent', pathStep(runner.tree.name), ' is left out, since mapEntity gave its agent no id.');
    }
    for (const [runner, loaded] of members) arrive(load, runner, loaded.root);
    for (const [runner, loaded] of members) skipAgain(scheduler, runner, loaded.saved.skipped);
    writeBookmark(scheduler, stored.bookmark ?? 0);
    announce(load, crowd, trees);
  });
  return trees;
}

/** Checks and unpacks everything, and only then makes the runners, which are not in the manager yet. */
function loadManager(
  crowd: Crowd,
  snapshot: FullManagerSnapshot,
  options: DecodeOptions,
): [Load, Member[], SharedBoard[]] {
  const { seed, spawned, clock, carry = 0, frameClock, collected, frameDelta = 0, bookmark = 0 } = snapshot;
  requireSound([seed, spawned, clock, carry, frameClock, collected, frameDelta, bookmark].every(Number.isFinite));
  const load = beginLoad(crowd, snapshot, options);
  const trees = snapshot.trees.map((saved, index) => {
    const { shape, skipped, squads } = saved;
    const times = skipped === undefined ? [] : [skipped[0], skipped[1], skipped[2], skipped[3] ?? 0];
    requireSound(
      [saved.serial, saved.since, ...times].every(Number.isFinite) && squads.every((at) => snapshot.squads[at]?.shared),
    );
    const fit = load.fit(shape, definitionsNamed(load.definitions, snapshot.shapes[shape].name));
    const agent = load.unpack(saved.agent);
    // What `decode` gave is the game's answer already, even if it is an id.
    const mapped = typeof saved.agent !== 'object' || saved.agent?.[0] === 'bigint' ? mapId(load, agent) : agent;
    load.tree = load.trees[index];
    return [loadTree(load, saved, fit), mapped ?? agent, isGone(agent, mapped)] as const;
  });

  const [all, globals] = declaredIn(trees.map(([{ root }]) => root.fit.to));
  const boards = snapshot.squads.map((saved) => loadSquad(load, saved, all));
  boards.push([crowd.globals, readVariables(load, snapshot.globals, globals), globals]);

  // The old crowd and the new one exist side by side for a moment, and the pages are not to keep room for both.
  crowd.pages.startAfresh();
  const members: Member[] = [];
  try {
    trees.forEach(([loaded, agent, isLeftOut], index) => {
      const { settings, squads, serial } = loaded.saved;
      // Most trees have no options, and checking those is much of a spawn.
      const given =
        isEmpty(settings) && squads.length === 0
          ? undefined
          : { ...settings, share: squads.map((at) => boards[at][0]) };
      const runner = createRunner(crowd, loaded.root.fit.to.definition, agent, given, serial, load.trees[index]);
      members.push([runner, loaded, isLeftOut]);
    });
  } catch (error) {
    for (const [runner] of members) discard(runner);
    throw error;
  }
  return [load, members, boards];
}

/** It is the game's own blackboard if `decode` gives one, and otherwise a new one with the keys of the definitions. */
function loadSquad(
  load: Load,
  { shared, variables, board }: FullManagerSnapshot['squads'][number],
  all: Declared,
): SharedBoard {
  const decoded = load.unpack(board);
  const own = brandOf(decoded) === 'blackboard' ? (decoded as Blackboard) : undefined;
  const declared = declaredBy(
    shared.flatMap(([name]) => all.keys.get(name) ?? own?.declared.get(name) ?? []),
    all.entityNames.concat(declaredBy(Array.from(own?.declared.values() ?? [])).entityNames),
  );
  const keyFor = ([name, clearsToNull]: [string, boolean]): VariableKey => {
    const key = declared.keys.get(name);
    if (key && (key.initial === null) === clearsToNull) return key;
    const entity = variables.some(([other, , marks = 0]) => other === name && marks & Mark.Entity);
    return makeKey(name, clearsToNull ? null : undefined, { entity });
  };
  return [own ?? new Blackboard(shared.map(keyFor)), readVariables(load, variables, declared), declared];
}

/** A run that is dropped gets no `onEnd`, in which a semaphore would have done this. */
function givePlacesBack(runner: ManagedRunner, names: readonly string[]): void {
  for (const name of names) {
    const cell = runner.blackboard.find(name);
    if (cell && Number.isInteger(cell.value)) cell.change(Math.max(0, (cell.value as number) - 1), Source.Set);
  }
}

function announce({ dropped, options: { onDropped } }: Load, crowd: Crowd, trees: readonly BaseTree[]): void {
  for (const tree of trees) crowd.spawnListeners.call(tree);
  if (onDropped) for (const each of dropped) onDropped(each);
  // A whole crowd loses the same things, so each line is printed once.
  else for (const line of unique(dropped.map(({ message }) => message))) crowd.logger(line);
}
