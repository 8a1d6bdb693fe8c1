// Every piece of state that a manager and its trees have, and what a snapshot does with it. Nothing imports this file
// but its test. It is here so that a new field or bit cannot be forgotten: a public one fails to compile until it has
// a line below, and a private one fails `test/structure/inventory.test.ts`.
import type { Flag, Header, HookBits, TaskBits } from '../runtime/engine/state/layout';
import type { Node } from '../runtime/engine/program/node';
import type { TaskRecord } from '../runtime/engine/state/records';
import type { Pending, Wiring } from '../runtime/engine/state/runner';
import type { ManagedRunner, Crowd } from '../runtime/manager/crowd';
import type { FullManagerSnapshot, SavedMember } from './snapshots/snapshot';

type Fate =
  /** The key of the snapshot that holds it. */
  | { savedAs: keyof SavedMember | keyof TaskRecord | keyof FullManagerSnapshot }
  /** From what a restore makes it again. */
  | { rebuiltFrom: string }
  /** Why it need not be saved. */
  | { notSaved: string };

type Inventory<Names extends PropertyKey> = Record<Names, Fate>;
type FieldsOf<T> = { [Key in keyof T]: T[Key] extends (...args: never[]) => unknown ? never : Key }[keyof T];

const duringTick = { notSaved: 'It only means something during a tick, and a tree is saved between ticks.' };
const untilNextTick = { rebuiltFrom: 'the next tick, and it means nothing before that' };
const definition = { rebuiltFrom: 'the definition' };
const options = { rebuiltFrom: "the manager's options" };
const theGames = { notSaved: 'It belongs to the game or to a tool, which sets it up again.' };
const block = { rebuiltFrom: 'the task records: the block itself is listed below, part by part' };

export const RUNNER = {
  flags: { rebuiltFrom: 'the flags, which are listed below' },
  ints: block,
  doubles: block,
  base: block,
  state: { savedAs: 'state' },
  status: { savedAs: 'status' },
  ticks: { savedAs: 'hasTicked' },
  watchCount: { savedAs: 'watches' },
  resumeAt: untilNextTick,
  current: duringTick,
  time: { savedAs: 'time' },
  now: { savedAs: 'time' },
  deltaTime: { savedAs: 'deltaTime' },
  tasks: { savedAs: 'tasks' },
  embedded: { savedAs: 'tasks' },
  context: definition,
  tree: definition,
  runner: definition,
  observers: definition,
  tracers: theGames,
  listeners: theGames,
  variables: { savedAs: 'variables' },
  blackboard: { savedAs: 'variables' },
  randomStream: { savedAs: 'random' },
  random: { savedAs: 'random' },
  error: { savedAs: 'error' },
  pending: { rebuiltFrom: 'its parts, which are listed below' },
  wiring: { rebuiltFrom: 'its parts, which are listed below' },
  host: { rebuiltFrom: 'the manager that restores' },
  program: { savedAs: 'shape' },
  agent: { savedAs: 'agent' },
  settings: { savedAs: 'settings' },
  serial: { savedAs: 'serial' },
  position: { savedAs: 'trees' },
  since: { savedAs: 'since' },
  hostTime: { savedAs: 'since' },
  timer: { savedAs: 'skipped' },
  pace: { savedAs: 'pace' },
} satisfies Inventory<FieldsOf<ManagedRunner>>;

export const PENDING = {
  commands: duringTick,
  swap: duringTick,
  slowAborts: { notSaved: 'The callback that would end the wait cannot be saved, so a restored tree does not wait.' },
} satisfies Inventory<keyof Pending>;

export const WIRING = {
  contexts: definition,
  found: definition,
} satisfies Inventory<keyof Wiring>;

export const FLAGS = {
  Busy: duringTick,
  Halted: duringTick,
  Failed: duringTick,
  HasCommands: duringTick,
  WantsPause: duringTick,
  Reentering: duringTick,
  Interrupted: { savedAs: 'verdict' },
  SlowAbort: PENDING.slowAborts,
  Awake: untilNextTick,
  HasTimer: untilNextTick,
  Skipped: { savedAs: 'skipped' },
  AllLive: untilNextTick,
  Disabled: { savedAs: 'enabled' },
  Traced: theGames,
} satisfies Inventory<Exclude<keyof typeof Flag, 'NoShortCuts' | 'LeftOver'>>;

export const HEADER = {
  WakeTime: untilNextTick,
  Reentries: duringTick,
  HostTime: RUNNER.since,
  Time: RUNNER.time,
  DeltaTime: RUNNER.deltaTime,
} satisfies Inventory<Exclude<keyof typeof Header, 'Size'>>;

export const TASK = {
  Result: { savedAs: 'result' },
  Running: { savedAs: 'phase' },
  Holding: { savedAs: 'phase' },
  Asleep: { savedAs: 'wakeAt' },
  AllowsSleep: untilNextTick,
  Reentry: duringTick,
  ForcedResult: { savedAs: 'verdict' },
  InOwnUpdate: duringTick,
  Cursor: { savedAs: 'child' },
  RunId: { notSaved: 'It tells late callbacks from timely ones, and no callback outlives a restore.' },
  wakeSlot: { savedAs: 'wakeAt' },
  serviceSlot: { savedAs: 'serviceAt' },
  taskSlot: { savedAs: 'tasks' },
  watchSlot: { savedAs: 'watches' },
  budgetSlot: duringTick,
  Awoken: { savedAs: 'awoken' },
  MayHaveChanged: { savedAs: 'changed' },
} satisfies Inventory<
  Exclude<keyof typeof TaskBits | keyof typeof HookBits | (keyof Node & `${string}Slot`), 'NoShortCuts' | 'hookSlot'>
>;

export const BLACKBOARD = {
  cells: { savedAs: 'variables' },
  declared: definition,
  startingValues: { savedAs: 'startingValues' },
  squads: { savedAs: 'squads' },
  globals: { savedAs: 'globals' },
  subscriptions: theGames,
} satisfies Inventory<string>;

export const CROWD = {
  globals: { savedAs: 'globals' },
  seed: { savedAs: 'seed' },
  spawned: { savedAs: 'spawned' },
  trees: { savedAs: 'trees' },
  scheduler: { rebuiltFrom: 'its parts, which are listed below' },
  manager: options,
  world: options,
  outer: options,
  executionsPerTick: options,
  treeInterval: options,
  log: options,
  onError: options,
  createTree: options,
  logger: options,
  active: duringTick,
  unhandled: duringTick,
  isIsolating: duringTick,
  spawnListeners: theGames,
  destroyListeners: theGames,
  tickListeners: theGames,
  rewindListeners: theGames,
  programs: definition,
  list: { rebuiltFrom: 'the trees' },
  living: { rebuiltFrom: 'the trees' },
  treeCount: { rebuiltFrom: 'the trees' },
  indexes: { rebuiltFrom: 'the trees' },
} satisfies Inventory<FieldsOf<Crowd>> & Inventory<string>;

export const SCHEDULER = {
  roster: { rebuiltFrom: 'the trees and the bookmark' },
  clock: { savedAs: 'clock' },
  collected: { savedAs: 'collected' },
  frameClock: { savedAs: 'frameClock' },
  frameDelta: { savedAs: 'frameDelta' },
  previousClock: untilNextTick,
  previousDelta: untilNextTick,
  wheel: { savedAs: 'skipped' },
  prefetcher: duringTick,
  isInFrame: duringTick,
  firstTurn: duringTick,
  turn: duringTick,
  hasPaces: { rebuiltFrom: "the trees' intervals" },
  isStaggered: options,
} satisfies Inventory<string>;
