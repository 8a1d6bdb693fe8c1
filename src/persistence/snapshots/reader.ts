// The first half of a restore: it checks a snapshot and unpacks it, and changes nothing in the manager.
import type { Fields } from '../../runtime/base-tasks/saved-fields';
import { brandOf } from '../../runtime/common/brand';
import { isPlainObject } from '../../runtime/common/plain-data';
import { reachOf } from '../../runtime/common/reach';
import { describe, messageOf, pathStep, quote } from '../../runtime/common/text';
import type { Arrival } from '../../runtime/definition/private-hooks';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Node } from '../../runtime/engine/program/node';
import type { SpawnedTree } from '../../runtime/manager/core-manager';
import type { Crowd } from '../../runtime/manager/crowd';
import { savedPathOf } from '../migration/identity';
import { moveTasks, planRuns, Run, type Tasks } from '../migration/migrate';
import { requireSound, SnapshotError } from '../snapshot-error';
import { summaryOf, type Declared } from '../state/summary';
import { isSame } from '../values/kinds';
import { Definitions } from './definitions';
import { EntityMap } from './entities';
import { Fitter, type Fit } from './fit';
import {
  Mark,
  SNAPSHOT_VERSION,
  type FullSnapshot,
  type SavedTask,
  type SavedTasks,
  type SavedTree,
  type SavedVariable,
} from './format';
import { readVariables, type LoadedVariable } from './load-variables';
import { guessPlace } from './old/shapes';
import { upgrade } from './old/upgrade';
import type { DecodeOptions, DroppedState } from './options';
import { areSound, areSoundFields, isActive, isSoundTree } from './soundness';
import { Unpacker } from './unpack';

export interface LoadedTask extends Omit<SavedTask, 'saved' | 'fields' | 'inner'> {
  /** What its `onRestore` is to be given, if it is to be called. */
  saved?: unknown;
  inner?: LoadedTasks;
}

/** Saved tasks that have been fitted to a program. */
export interface LoadedTasks extends Pick<SavedTasks, 'state' | 'status'>, Tasks<LoadedTask> {
  fit: Fit;
  /** If the definition may differ: what becomes of each task. */
  runs?: Run[];
  /** If the tree is to start afresh: the state that it had. */
  restartsAs?: SavedTasks['state'];
}

export interface LoadedTree extends LoadedTasks {
  saved: SavedTree;
  variables: LoadedVariable[];
  startingValues: LoadedVariable[];
  /** For each dropped run that counted in a variable, the name of that variable. */
  lostPlaces: string[];
}

/** Checks the heading, gives `work` the snapshot in the newest format, and takes whatever else goes wrong there for damage. */
export function read<Snapshot extends FullSnapshot, Result>(
  snapshot: Snapshot,
  format: Snapshot['format'],
  work: (snapshot: Snapshot) => Result,
): Result {
  if (typeof snapshot === 'string') throw new SnapshotError('Expected a snapshot, not text. Pass JSON.parse(text).');
  if (snapshot?.format !== format) {
    throw new SnapshotError(
      `Expected an object with the format "${format}", not ${describe(snapshot?.format ?? snapshot)}.`,
    );
  }
  const { version } = snapshot;
  if (![1, 2, SNAPSHOT_VERSION].includes(version)) {
    throw new SnapshotError(
      `The snapshot has version ${describe(version)}. Update ticktree: this one reads up to ${SNAPSHOT_VERSION}.`,
    );
  }
  try {
    return work(version < SNAPSHOT_VERSION ? upgrade(snapshot) : snapshot);
  } catch (cause) {
    throw cause instanceof SnapshotError
      ? cause
      : new SnapshotError(`The snapshot cannot be read: ${messageOf(cause)}`, { cause });
  }
}

export class Reader implements Arrival {
  /** The trees to be. They are made before their runners, since a saved value may hold one. */
  readonly trees: SpawnedTree[];
  readonly dropped: DroppedState[] = [];
  readonly definitions: Definitions;
  readonly values: Unpacker;
  readonly entities: EntityMap;
  readonly fitter: Fitter;
  readonly isAlone: boolean;
  readonly isSame = isSame;
  /** The tree that is being read. */
  #tree!: SpawnedTree;

  /** A tree that is restored alone is given its `definition`, and the values of the variables that it has `shared`. */
  constructor(
    crowd: Crowd,
    snapshot: FullSnapshot,
    readonly options: DecodeOptions,
    definition?: AnyDefinition,
    shared?: object,
  ) {
    const { definitions = [], decode } = options;
    this.isAlone = snapshot.format === 'ticktree.tree-snapshot';
    const members: unknown[] = snapshot.format === 'ticktree.tree-snapshot' ? [snapshot.tree] : snapshot.trees;
    this.trees = members.map(() => crowd.createTree() as SpawnedTree);
    this.definitions = new Definitions(definition ? [definition, ...definitions] : definitions);
    this.values = new Unpacker(snapshot, {
      definitions: this.definitions,
      decode,
      shared,
      trees: this.trees,
      world: crowd.world,
    });
    this.entities = new EntityMap(options, this.values.copies);
    this.fitter = new Fitter(crowd, snapshot.shapes, options);
  }

  isCopy(value: unknown): boolean {
    return this.values.copies.has(value);
  }

  isStray(value: unknown): boolean {
    return this.values.strays.has(value);
  }

  variables(saved: readonly SavedVariable[], declared: Declared): LoadedVariable[] {
    const variables = readVariables(saved, declared, this.values, this.entities);
    for (const { name, value } of variables) this.#requireClasses(value, `The variable ${quote(name)}`);
    return variables;
  }

  /** An instance would lose its methods if the task or the variable that made it is gone, or no longer makes one. */
  #requireClasses(value: unknown, where: string): void {
    const { classless } = this.values.instances;
    for (const object of classless.size > 0 ? reachOf(value).keys() : []) {
      if (!classless.has(object)) continue;
      const [kind, name] = classless.get(object)!;
      const message = `${where} holds an instance that the ${kind} ${quote(name)} made, and no definition has its class.`;
      if ((this.options.ifChanged ?? 'refuse') === 'refuse') {
        throw new SnapshotError(
          `${message} Pass the tree with that ${kind} in the definitions option. To load it as plain data, set the ifChanged option.`,
        );
      }
      this.dropped.push({ tree: this.#tree, kind: 'class', path: where, message: `${message} It is plain data now.` });
    }
  }

  tree(saved: SavedTree, fit: Fit, tree: SpawnedTree): LoadedTree {
    requireSound(isSoundTree(saved));
    this.#tree = tree;
    const declared = summaryOf(fit.to);
    // A variable that has become global leaves the tree, as in a swap.
    const own = saved.variables.filter(([name]) => declared.keys.get(name)?.scope !== 'global');
    const variables = this.variables(own, declared);
    const markOf = (name: string): number =>
      variables.some((each) => each.name === name && each.isEntity) ? Mark.Entity : 0;
    const startingValues = this.variables(
      saved.startingValues.map(([name, value]) => [name, value, markOf(name)]),
      declared,
    );
    const lostPlaces: string[] = [];
    return Object.assign(this.#tasks(saved, fit, tree, lostPlaces), { saved, variables, startingValues, lostPlaces });
  }

  /** The variables in which these saved tasks count as holders. */
  placesOf(tasks: SavedTasks['tasks'], fit?: Fit): string[] {
    return Object.entries(tasks).flatMap(([index, task]) => {
      const own = task?.holds === '' ? guessPlace(Number(index), fit, this.definitions.all) : task?.holds;
      return (task?.inner ? this.placesOf(task.inner.tasks) : []).concat(typeof own === 'string' ? own : []);
    });
  }

  #tasks(saved: SavedTasks, fit: Fit, tree: SpawnedTree, lostPlaces: string[]): LoadedTasks {
    requireSound(areSound(saved, fit));
    const { state, status } = saved;
    const restarts = fit.isEdited && this.options.ifChanged === 'restart';
    const runs = fit.isSame || restarts ? undefined : planRuns(fit, (index) => saved.tasks[index]?.phase);
    const moved = restarts ? { tasks: {}, watches: [] } : runs ? moveTasks(saved, fit, runs) : saved;
    const loaded: LoadedTasks = { fit, runs, state, status, tasks: {}, watches: moved.watches };
    if (restarts) {
      if (isActive(saved)) Object.assign(loaded, { state: 'idle', restartsAs: state });
      const path = pathStep(fit.to.definition.name);
      this.dropped.push({ tree, kind: 'tree', path, message: `${path} has changed, so its tasks start afresh.` });
    }
    if (restarts || runs) this.#noteLosses(saved, fit, runs, tree, lostPlaces);
    for (const node of fit.to.nodes) {
      const record = (moved.tasks as SavedTasks['tasks'])[node.index];
      if (record) loaded.tasks[node.index] = this.#task(record, node, tree, lostPlaces);
    }
    return loaded;
  }

  #task(record: SavedTask, node: Node, tree: SpawnedTree, lostPlaces: string[]): LoadedTask {
    const { fields, inner, saved, added = [], tuning = [] } = record;
    requireSound(Array.isArray(tuning) && (fields || tuning.length === 0));
    if (!fields && !inner && saved === undefined) return record as LoadedTask;
    const { values } = this;
    const { facts, info, overrides } = node;
    const task: LoadedTask = { ...record, inner: undefined };
    if (inner && facts.embedsTree) {
      const definition = values.unpack(inner.definition) as AnyDefinition;
      requireSound(brandOf(definition) === 'definition');
      task.inner = this.#tasks(inner, this.fitter.fit(inner.shape, [definition]), tree, lostPlaces);
    }
    if (saved !== undefined) task.saved = values.unpack(saved);
    if (fields)
      task.saved = Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, values.unpack(value)]));
    // A field that the class has lost, or that takes its new default, is never read.
    const isRead = (field: string): boolean =>
      !tuning.includes(field) && (field in facts.fields || added.includes(field));
    if (values.instances.classless.size > 0) {
      const read = fields ? Object.entries(task.saved as Fields).filter(([field]) => isRead(field)) : task.saved;
      this.#requireClasses(read, info.path);
    }
    if (!('saved' in task) || overrides.onSave || overrides.onRestore) return task;

    if (builtInTypeOf(info.spec.taskClass))
      requireSound(isPlainObject(task.saved) && areSoundFields(task.saved, facts));
    for (const field of Object.keys((task.saved ?? {}) as Fields)) {
      if (field in facts.fields || added.includes(field) || tuning.includes(field)) continue;
      const message = `${info.path}: its class no longer has the saved field ${quote(field)}.`;
      this.dropped.push({ tree, kind: 'field', path: info.path, field, message });
    }
    return task;
  }

  /** Without `runs`, the tree starts afresh, which has been reported as a whole. */
  #noteLosses(
    { tasks }: SavedTasks,
    fit: Fit,
    runs: readonly Run[] | undefined,
    tree: SpawnedTree,
    lostPlaces: string[],
  ): void {
    const kept = new Set(
      fit.origins.filter((origin, index) => runs && (!tasks[origin]?.phase || runs[index] === Run.Continues)),
    );
    fit.from.forEach((_, index) => {
      const task = tasks[index];
      if (!task || kept.has(index)) return;
      lostPlaces.push(...this.placesOf({ [index]: task }, fit));
      const hasFields = Object.keys(task.fields ?? {}).length > (task.tuning?.length ?? 0);
      if (!runs || !(task.phase || hasFields || task.inner || task.saved !== undefined)) return;
      const path = savedPathOf(fit.name, fit.from, index);
      const message = `${path} does not fit the changed tree, so its ${task.phase ? 'run' : 'state'} is dropped.`;
      this.dropped.push({ tree, kind: 'task', path, message });
    });
  }
}
