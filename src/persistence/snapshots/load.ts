// What all the steps of one restore share.
import { unique } from '../../runtime/common/lists';
import { reachOf } from '../../runtime/common/reach';
import { describe, messageOf, quote } from '../../runtime/common/text';
import type { Arrival } from '../../runtime/definition/private-hooks';
import type { SpawnedTree } from '../../runtime/manager/core-manager';
import type { Crowd } from '../../runtime/manager/crowd';
import { refuse, SnapshotError } from '../snapshot-error';
import { isSame } from '../values/kinds';
import type { Definitions } from './definitions';
import { createFitter, type Fitter } from './fit';
import { SNAPSHOT_VERSION, type FullSnapshot } from './format';
import { upgrade } from './old/upgrade';
import type { DecodeOptions, DroppedState } from './options';
import { createUnpacker, type Unpacker } from './unpack';

export interface Load extends Unpacker, Omit<Arrival, keyof Unpacker> {
  readonly options: DecodeOptions;
  readonly definitions: Definitions;
  readonly fit: Fitter;
  /** Whether `ifChanged` lets what has been edited since the save be loaded. */
  readonly isLenient: boolean;
  /** The trees to be. They are made before their runners, since a saved value may hold one. */
  readonly trees: SpawnedTree[];
  /** The one that is being read. */
  tree: SpawnedTree;
  /** Its `LoadedTree.lostPlaces`, as far as it has been read. */
  lostPlaces: string[];
  readonly dropped: DroppedState[];
  /** The lists whose entity ids have been mapped. */
  readonly mapped: Set<unknown>;
}

/** Checks the heading, gives `work` the snapshot in the newest format, and takes whatever else goes wrong there for damage. */
export function read<Snapshot extends FullSnapshot, Result>(
  snapshot: Snapshot,
  format: Snapshot['format'],
  work: (snapshot: Snapshot) => Result,
): Result {
  if (typeof snapshot === 'string') refuse('Expected a snapshot, not text. Pass JSON.parse(text).');
  if (snapshot?.format !== format)
    refuse(`Expected the format "${format}", not ${describe(snapshot?.format ?? snapshot)}.`);
  const { version } = snapshot;
  if (![1, 2, SNAPSHOT_VERSION].includes(version))
    refuse(`The snapshot has version ${describe(version)}. Update ticktree.`);
  try {
    return work(version < SNAPSHOT_VERSION ? upgrade(snapshot) : snapshot);
  } catch (cause) {
    throw cause instanceof SnapshotError
      ? cause
      : new SnapshotError(`The snapshot cannot be read: ${messageOf(cause)}`, { cause });
  }
}

/** A tree that is restored alone is given its `own` definition, and the values of the variables that it has `shared`. */
export function beginLoad(
  crowd: Crowd,
  snapshot: FullSnapshot,
  options: DecodeOptions,
  own: Definitions = [],
  shared?: object,
): Load {
  const isAlone = snapshot.format === 'ticktree.tree-snapshot';
  const trees = (isAlone ? [snapshot.tree] : snapshot.trees).map(() => crowd.createTree() as SpawnedTree);
  const definitions = unique([...own, ...(options.definitions ?? [])]);
  const isLenient = (options.ifChanged ?? 'refuse') !== 'refuse';
  const values = createUnpacker(snapshot, { definitions, trees, shared, decode: options.decode, world: crowd.world });
  // For speed, it is not a spread: V8 would give each load a shape of its own, and compile every step again.
  return Object.assign(values, {
    options,
    definitions,
    fit: createFitter(crowd, snapshot.shapes, isLenient),
    isLenient,
    trees,
    tree: trees[0],
    lostPlaces: [],
    dropped: [],
    mapped: new Set(),
    isAlone,
    isSame,
  });
}

/** Notes that some of the present tree's state has no place. The message is the `path` and then the `rest`. */
export function drop(load: Load, kind: DroppedState['kind'], path: string, rest: string, field?: string): void {
  load.dropped.push({ tree: load.tree, kind, path, ...(field !== undefined && { field }), message: path + rest });
}

/** An instance would lose its methods if the task or the variable that made it is gone, or no longer makes one. */
export function requireClasses(load: Load, value: unknown, where: string): void {
  const { classless } = load.instances;
  if (classless.size === 0) return;
  for (const object of reachOf(value).keys()) {
    if (!classless.has(object)) continue;
    const [kind, name] = classless.get(object)!;
    const problem = ` holds an instance that the ${kind} ${quote(name)} made, and no definition has its class. `;
    if (!load.isLenient) refuse(`${where}${problem}Pass it in the definitions option, or set the ifChanged option.`);
    drop(load, 'class', where, `${problem}It is plain data now.`);
  }
}
