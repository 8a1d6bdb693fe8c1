// The format of a snapshot. `old/` brings those of earlier versions into it.
import type { TaskStatus, TreeState } from '../../runtime/common/status';
import type { TaskRecord, WatchRecord } from '../../runtime/engine/state/records';
import type { Clocks, Schedule } from '../../runtime/manager/schedule-saving';
import type { Identity } from '../migration/identity';
import type { TreeRecord } from '../state/table';

export const SNAPSHOT_VERSION = 3;

/** One tree's state, as JSON. Store it as it is: the rest of its fields are the library's. */
export interface TreeSnapshot {
  readonly format: 'ticktree.tree-snapshot';
  readonly version: number;
}

/** A whole manager's state, as JSON. Store it as it is: the rest of its fields are the library's. */
export interface ManagerSnapshot {
  readonly format: 'ticktree.manager-snapshot';
  readonly version: number;
}

/** A JSON primitive stands for itself, `[3]` for entry 3 of the object table, and `['NaN']` and its kin for what JSON lacks. */
export type Packed = string | number | boolean | null | [number] | [string, string?];

/**
 * A tag, then the contents. An `array`, a `set` and a `typed` array list their members, the last after the name of its kind.
 * Keys and values alternate in an `object`, a `map`, a `bare` object without a prototype, and a `sparse` array with holes or fields.
 * The other tags refer to something: `encoded`, `world`, `tree`, `definition` and `event`.
 */
export type PackedObject = [tag: string, ...contents: unknown[]];

/** The name of a definition, or null for the shared variables, and then the keys that lead from there to an object. */
export type Origin = [root: string | null, ...keys: string[]];

/** Where a new task of a type, or a variable's initial value, has an instance of the same class. */
export type SavedClass = [source: 'task' | 'variable', name: string, ...path: string[]];

export interface ObjectTable {
  objects: PackedObject[];
  /** The indexes of the objects that were frozen. */
  frozen?: number[];
  /** Of those that a built-in task made. */
  made?: number[];
  instances?: [index: number, savedClass: SavedClass][];
  /** For the copies of constants and shared values, where the originals are. */
  origins?: [index: number, origin: Origin][];
  /** Whether every object that has an origin is listed. */
  hasAllOrigins?: boolean;
}

/** What a snapshot knows a tree by: its name, and its enabled tasks. */
export interface Shape {
  name: string;
  tasks: readonly Identity[];
}

export const enum Mark {
  Entity = 1,
  /** Nothing has set it, or changed it in place. */
  Untouched = 2,
  /** It takes the initial value that the loading game gives it. */
  Follows = 4,
  /** An earlier version did not note whether it was set. */
  MayBeUntouched = 8,
  /** Nothing has set it, but it was changed in place. */
  Changed = 16,
}

/** The marks are added up. */
export type SavedVariable = [name: string, value: Packed, marks?: number];

export interface SavedTask extends TaskRecord {
  fields?: Record<string, Packed>;
  /** The fields that had the value of a new instance. */
  tuning?: string[];
  /** The fields that its constructor does not make. */
  added?: string[];
  /** What its own `onSave` returned. */
  saved?: Packed;
  /** The tree that a dynamic subtree runs. */
  inner?: SavedTasks & { definition: Packed };
  /** For a watch that is not polled, what `inputsOf` gave. */
  inputs?: string;
  /** The variable in which it counts as a holder. It is `''` where an earlier version did not note which. */
  holds?: string;
}

export interface SavedTasks {
  /** An index into the snapshot's shapes. */
  shape: number;
  state: TreeState;
  status: TaskStatus;
  /** By index among the enabled tasks. */
  tasks: Record<number, SavedTask | undefined>;
  watches: WatchRecord[];
}

export interface SavedTree extends SavedTasks, TreeRecord {
  variables: SavedVariable[];
  startingValues: SavedVariable[];
}

export interface SavedMember extends SavedTree, Schedule {
  agent: Packed;
  serial: number;
  /** Indexes into the snapshot's squads. */
  squads: number[];
}

export interface Tables extends ObjectTable {
  shapes: Shape[];
}

export interface FullTreeSnapshot extends TreeSnapshot, Tables {
  tree: SavedTree;
}

export interface FullManagerSnapshot extends ManagerSnapshot, Tables, Clocks {
  seed: number;
  spawned: number;
  /** How many trees come before the one at which a frame budget ran out. */
  bookmark?: number;
  globals: SavedVariable[];
  /** `shared` lists the keys that the squad was made with. `board` is there if `encode` knew it. */
  squads: { shared: [name: string, clearsToNull: boolean][]; variables: SavedVariable[]; board?: Packed }[];
  trees: SavedMember[];
}

export type FullSnapshot = FullTreeSnapshot | FullManagerSnapshot;
