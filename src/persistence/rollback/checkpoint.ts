import type { Blackboard } from '../../runtime/blackboard/blackboard';
import { unproxied } from '../../runtime/common/brand';
import { requireKnownOptions } from '../../runtime/common/options';
import { Tape } from '../../runtime/common/tape';
import { describe, quote } from '../../runtime/common/text';
import type { TaskInstance } from '../../runtime/engine/program/task-instance';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf } from '../../runtime/engine/state/task-state';
import type { CoreManager } from '../../runtime/manager/core-manager';
import { reindexClaims } from '../../runtime/manager/claims';
import { forgetLookUps, type Crowd } from '../../runtime/manager/crowd';
import { copySchedule, putScheduleBack } from '../../runtime/manager/schedule-copy';
import type { SnapshotOptions } from '../snapshots/options';
import { GameObjects } from '../values/game-objects';
import { crowdAtRest } from './at-rest';
import { copyBoard, putBoardBack } from './boards';
import { ContentCopier, putContentsBack } from './contents';
import { History, SquadCopies, type Moment } from './history';
import { NO_SQUADS, squadsIn } from './options';
import { copyTree, putTreeBack, reconnect, refuse, savesItself, vanish } from './trees';

/** A manager's state at one moment, in memory. It is for `rewind`, and cannot be stored or sent. */
export interface Checkpoint {
  /** For the type checker only. */
  readonly '~checkpoint': true;
}

/** The options of `checkpoint`. An object for which `encode` returns something is the game's, and is left alone. */
export interface CheckpointOptions extends Pick<SnapshotOptions, 'encode'> {
  /** An earlier checkpoint to overwrite, so that nothing is allocated. */
  reuse?: Checkpoint | undefined;
  /** Squads that the game sets variables of before any tree has joined them. Any other squad is found by itself. */
  squads?: readonly Blackboard[];
}

class Tapes {
  /** Every runner, those of dynamic subtrees included. It may be longer than `count`. */
  readonly runners: (Runner | null)[] = [];
  count = 0;
  /** The manager, its runners and its blackboards. */
  readonly state = new Tape();
  /** The fields of tasks, and the data that those and the variables lead to. */
  readonly contents = new Tape();
  /** What the tasks that save themselves gave. */
  readonly saved = new Tape();

  readonly emptySquads = new SquadCopies();

  readonly addRunner = (runner: Runner): void => {
    this.runners[this.count++] = runner;
  };
}

interface Taken extends Checkpoint {
  crowd: Crowd;
  tapes: Tapes;
  moment: Moment;
}

/** What a manager's checkpoints share. A checkpoint is written to the spare tapes, so that one that fails overwrites nothing. */
class Workshop {
  readonly game = new GameObjects();
  readonly copier = new ContentCopier(this.game);
  readonly history: History;
  spare: Tapes | null = null;

  constructor(crowd: Crowd) {
    crowd.journal = this.history = new History(crowd, this.game);
  }
}

const workshops = new WeakMap<Crowd, Workshop>();

const OPTION_NAMES = ['reuse', 'encode', 'squads'];
const NO_OPTIONS: CheckpointOptions = {};

/** Notes the state of all of a manager's trees and variables, between frames. */
export function checkpoint(manager: CoreManager, options: CheckpointOptions = NO_OPTIONS): Checkpoint {
  const crowd = crowdAtRest('checkpoint', manager);
  requireKnownOptions('checkpoint', options, OPTION_NAMES);
  const squads = squadsIn('checkpoint', options);
  const reused = options.reuse === undefined ? undefined : requireCheckpoint('The option "reuse"', options.reuse);
  let workshop = workshops.get(crowd);
  if (!workshop) workshops.set(crowd, (workshop = new Workshop(crowd)));
  const tapes = (workshop.spare ??= new Tapes());
  const { game, copier, history } = workshop;
  game.count(crowd, crowd.scheduler.roster.members, options.encode);
  for (const squad of squads) history.noteSquad(squad);
  copier.begin(tapes.contents);
  copyCrowd(crowd, tapes, workshop);
  workshop.spare = reused?.tapes ?? null;
  if (!reused) return unproxied({ crowd, tapes, moment: history.now } as Taken);
  reused.crowd = crowd;
  reused.tapes = tapes;
  reused.moment = history.now;
  return reused;
}

function copyCrowd(crowd: Crowd, tapes: Tapes, { copier, history }: Workshop): void {
  const { state, saved, runners } = tapes;
  tapes.count = 0;
  for (const runner of crowd.scheduler.roster.members) if (runner !== null) tapes.addRunner(runner);
  state.rewind();
  saved.rewind();
  state.writeNumber(crowd.seed);
  state.write(crowd.spawned);
  state.write(crowd.treeCount);
  copySchedule(crowd.scheduler, state);
  for (let index = 0; index < tapes.count; index++) {
    const runner = runners[index]!;
    copyTree(runner, state, copier);
    runner.embedded?.forEach(tapes.addRunner);
    if (runner.program.overrides.onSave || runner.program.overrides.onRestore) askTasks(runner, saved, copier);
  }
  runners.fill(null, tapes.count);

  history.beginCheckpoint();
  copyShared(crowd.globals, 'global', state, copier);
  for (let index = 0; index < tapes.count; index++) {
    const squads = runners[index]!.variables?.squads;
    for (const squad of squads ?? NO_SQUADS) {
      if (history.isCovered(squad)) continue;
      history.cover(squad);
      copyShared(squad, 'squad', state, copier);
    }
  }
  history.copyEmptySquads(tapes.emptySquads);
  state.write(null);
  saved.write(null);
  state.finish();
  saved.finish();
  copier.finish();
}

function copyShared(board: Blackboard, scope: string, tape: Tape, copier: ContentCopier): void {
  tape.write(board);
  const name = copyBoard(board, tape, copier);
  if (name !== undefined) refuse(`The ${scope} variable ${quote(name)}`, copier);
}

function askTasks(runner: Runner, tape: Tape, copier: ContentCopier): void {
  for (const node of runner.program.instanced) {
    if (!savesItself(node)) continue;
    const task = instanceOf(runner, node);
    const saved = task.onSave();
    copier.copy(saved, task);
    if (copier.refused) refuse(`${node.info.path}: what onSave returned`, copier);
    if (saved === undefined) continue;
    tape.write(task);
    tape.write(saved);
  }
}

/** Puts a manager back as it was at a checkpoint, in place. It calls no listener, and no hook but `onRestore`. */
export function rewind(manager: CoreManager, checkpoint: Checkpoint): void {
  const crowd = crowdAtRest('rewind', manager);
  const { crowd: owner, tapes, moment } = requireCheckpoint('rewind', checkpoint);
  if (owner !== crowd) throw new Error('rewind was given a checkpoint of another manager.');
  const { state, saved, runners, count } = tapes;

  workshops.get(crowd)!.history.returnTo(moment, tapes.emptySquads);
  let hasOtherTrees = removeNewRunners(crowd, tapes);
  state.rewind();
  crowd.seed = state.readNumber();
  crowd.spawned = state.read();
  crowd.treeCount = state.read();
  putScheduleBack(crowd.scheduler, state);
  let changed: Runner[] | undefined;
  for (let index = 0; index < count; index++) {
    if (putTreeBack(runners[index]!, state)) (changed ??= []).push(runners[index]!);
  }
  for (let board; (board = state.read<Blackboard | null>());) putBoardBack(board, state);
  changed?.forEach(reconnect);
  hasOtherTrees ||= changed !== undefined;
  if (hasOtherTrees) forgetLookUps(crowd);

  putContentsBack(tapes.contents);
  saved.rewind();
  try {
    for (let task; (task = saved.read<TaskInstance | null>());) task.onRestore(saved.read());
  } finally {
    reindexClaims(crowd);
    crowd.semaphores = null;
    crowd.rewindListeners.call();
  }
}

/** Returns whether there were any runners that the checkpoint does not have. */
function removeNewRunners(crowd: Crowd, { runners, count }: Tapes): boolean {
  // Mostly no tree has come or gone, and that is seen without making a set.
  let same = 0;
  const { members } = crowd.scheduler.roster;
  const isSameList = members.every((runner) => runner === null || (runner === runners[same++] && !runner.embedded));
  if (isSameList) return false;

  const known = new Set(runners.slice(0, count));
  let hasRemoved = false;
  const removeNew = (runner: Runner | null): void => {
    runner?.embedded?.forEach(removeNew);
    if (runner === null || known.has(runner)) return;
    vanish(runner);
    hasRemoved = true;
  };
  members.forEach(removeNew);
  return hasRemoved;
}

function requireCheckpoint(where: string, checkpoint: Checkpoint): Taken {
  if ((checkpoint as Taken | undefined)?.tapes?.state) return checkpoint as Taken;
  throw new TypeError(`${where} takes what checkpoint() returned, not ${describe(checkpoint)}.`);
}
