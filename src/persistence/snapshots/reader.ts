// The first half of a restore: it checks a snapshot and unpacks it, and changes nothing in the manager.
import type { VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { describe, messageOf, pathStep, quote } from '../../runtime/common/text';
import type { Arrival } from '../../runtime/definition/private-hooks';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Program } from '../../runtime/engine/program/program';
import type { SpawnedTree } from '../../runtime/manager/core-manager';
import type { Crowd } from '../../runtime/manager/crowd';
import { Fate } from '../reload/plan';
import { adaptTasks, matchOutlines, type OutlineMatches } from './adapt';
import { onlyOne } from './definitions';
import { lostFieldsOf } from './fields';
import type { DecodeOptions, DroppedState } from './options';
import type { Packed } from './pack';
import { currentShape, outlineOf, shapeDifference, withCurrentType, type Outline, type Shape } from './shape';
import { SNAPSHOT_VERSION, type FullManagerSnapshot, type FullTreeSnapshot, type SavedTree } from './snapshot';
import { requireSound, SnapshotError } from './snapshot-error';
import { areSound, isActive, isSoundTree } from './soundness';
import { savesItsFields, type SavedSubtree, type SavedTasks } from './tasks';
import { Unpacker, type Surroundings } from './unpack';
import type { SavedVariables } from './variables';

/** Saved tasks that fit `program`. The `saved` of a dynamic subtree is one of these too. */
export interface FittedTasks extends SavedTasks<unknown> {
  program: Program;
  /** If they were adapted: what becomes of each task. */
  fates?: Fate[];
  /** If the tree is to start afresh: the state that it had. */
  restartsAs?: 'running' | 'paused';
}

export interface FittedTree extends SavedTree<unknown>, FittedTasks {}

/** How a saved shape relates to the definition that it is restored into. Only an edited one has `old` and `matches`. */
export interface Fit {
  program: Program;
  old?: Outline[];
  matches?: OutlineMatches;
}

/** Checks the heading, and takes whatever else goes wrong in `work` for damage. */
export function read<Result>(
  snapshot: { format: string; version: number },
  format: string,
  work: () => Result,
): Result {
  if (typeof snapshot === 'string') throw new SnapshotError('Expected a snapshot, not text. Pass JSON.parse(text).');
  if (snapshot?.format !== format) {
    throw new SnapshotError(
      `Expected an object with the format "${format}", not ${describe(snapshot?.format ?? snapshot)}.`,
    );
  }
  if (snapshot.version !== 1 && snapshot.version !== SNAPSHOT_VERSION) {
    throw new SnapshotError(
      `The snapshot has version ${describe(snapshot.version)}. Update ticktree: this one reads up to ${SNAPSHOT_VERSION}.`,
    );
  }
  try {
    return work();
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
  readonly values: Unpacker;
  readonly isAlone: boolean;
  readonly lostRuns = new Set<string>();
  readonly settled = new Set<unknown>();
  readonly #mapped = new Set<unknown>();

  constructor(
    private readonly crowd: Crowd,
    snapshot: FullTreeSnapshot | FullManagerSnapshot,
    private readonly options: DecodeOptions,
    around?: Surroundings,
  ) {
    this.isAlone = snapshot.format === 'ticktree.tree-snapshot';
    const members: unknown[] = snapshot.format === 'ticktree.tree-snapshot' ? [snapshot.tree] : snapshot.trees;
    this.trees = members.map(() => crowd.createTree() as SpawnedTree);
    this.values = new Unpacker(snapshot, options, { ...around, trees: this.trees, world: crowd.world });
  }

  /** An array of ids is changed in place, once, so that all who hold it still share it. */
  mapEntity(value: unknown): unknown {
    const { options } = this;
    if (!options.mapEntity || value === null || value === undefined) return value;
    if (Object(value) !== value) return options.mapEntity(value);
    if (!Array.isArray(value) || !this.values.copies.has(value) || this.#mapped.has(value)) return value;
    const ids: unknown[] = Object.isFrozen(value) ? value.slice() : value;
    this.#mapped.add(ids);
    ids.forEach((id, at) => (ids[at] = this.mapEntity(id)));
    return ids;
  }

  /** `keys` are what the game declares now. They mark entities in snapshots that were saved before the mark was added. */
  variables(saved: SavedVariables<Packed>, keys: ReadonlyMap<string, VariableKey>): SavedVariables<unknown> {
    return saved.map(([name, packed, holdsEntity]) => {
      requireSound(typeof name === 'string');
      const value = this.values.unpack(packed);
      return holdsEntity || keys.get(name)?.entity ? [name, this.mapEntity(value), true] : [name, value];
    });
  }

  /** Chooses among the definitions, and refuses an edited one unless `ifChanged` allows it. */
  fit(savedShape: Shape, savedNames: string[] | undefined, definitions: readonly AnyDefinition[]): Fit {
    const { crowd, options } = this;
    const [shape, names] = [currentShape(savedShape), savedNames?.map(withCurrentType)];
    const differences = definitions.map((definition) => shapeDifference(shape, crowd.programOf(definition)));
    const fitting = definitions.filter((_, index) => !differences[index]);
    if (fitting.length > 0) return { program: crowd.programOf(onlyOne(fitting)) };
    if ((options.ifChanged ?? 'refuse') === 'refuse') {
      throw new SnapshotError(`${differences.at(-1)} To load it all the same, set the ifChanged option.`);
    }
    const program = crowd.programOf(onlyOne(definitions));
    const old = outlineOf(shape, names);
    return { program, old, matches: options.ifChanged === 'adapt' ? matchOutlines(old, names, program) : undefined };
  }

  tree(saved: SavedTree<Packed>, fit: Fit, tree: SpawnedTree): FittedTree {
    requireSound(isSoundTree(saved));
    const { variables: keys } = fit.program.definition.summary;
    // Variables come first, so that a task's field that holds the same array of ids finds it mapped.
    const variables = this.variables(saved.variables, keys);
    const marked = new Set(variables.map(([name, , holdsEntity]) => holdsEntity && name));
    const starting = saved.startingValues.map(([name, value]) => [name, value, marked.has(name) || undefined]);
    const startingValues = this.variables(starting as SavedVariables<Packed>, keys);
    const tasks = this.#tasks(saved, fit, tree, (value) => this.values.unpack(value as Packed));
    return { ...saved, variables, startingValues, ...tasks };
  }

  #tasks(saved: SavedTasks<unknown>, fit: Fit, tree: SpawnedTree, unpack: (value: unknown) => unknown): FittedTasks {
    const { program } = fit;
    requireSound(areSound(fit.old ?? program.nodes, saved));
    const fitted = this.#refit(saved, fit, tree);
    const tasks: FittedTasks['tasks'] = {};
    for (const node of program.nodes) {
      if (!fitted.tasks[node.index]) continue;
      const task = (tasks[node.index] = { ...fitted.tasks[node.index] });
      if (!('saved' in task)) continue;
      task.saved = unpack(task.saved);
      if (node.facts.embedsTree) task.saved = this.#subtree(task.saved as SavedSubtree, tree);
      if (!savesItsFields(node)) continue;
      for (const field of lostFieldsOf(node, task)) {
        const { path } = node.info;
        const message = `${path}: its class no longer has the saved field ${quote(field)}.`;
        this.dropped.push({ tree, kind: 'field', path, field, message });
      }
    }
    return { ...fitted, tasks };
  }

  #subtree(saved: SavedSubtree, tree: SpawnedTree): FittedTasks {
    requireSound(brandOf(saved?.definition) === 'definition');
    return this.#tasks(saved, this.fit(saved.shape, saved.names, [saved.definition]), tree, (value) => value);
  }

  /** Adapts or restarts the tasks of an edited tree, and notes what they lose. */
  #refit(saved: SavedTasks<unknown>, { program, old, matches }: Fit, tree: SpawnedTree): FittedTasks {
    const { state, status, tasks, watches } = saved;
    const fitted: FittedTasks = { program, state, status, tasks, watches };
    if (!old) return fitted;
    const kept = new Set<Outline | undefined>();
    if (matches) {
      const { fates } = Object.assign(fitted, adaptTasks(saved, program, matches));
      matches.forEach((before, index) => {
        if (before && (!tasks[before.index]?.phase || fates[index] === Fate.KeepsRunning)) kept.add(before);
      });
    } else {
      Object.assign(fitted, { tasks: {}, watches: [] }, isActive(saved) && { state: 'idle', restartsAs: state });
      const path = pathStep(program.definition.name);
      this.dropped.push({ tree, kind: 'tree', path, message: `${path} has changed, so its tasks start afresh.` });
    }
    for (const outline of old) {
      const { path, index, type } = outline;
      const task = tasks[index];
      if (kept.has(outline) || !(task?.phase || task?.saved !== undefined)) continue;
      if (task.phase) this.lostRuns.add(type);
      const message = `${path} does not fit the changed tree, so its ${task.phase ? 'run' : 'state'} is dropped.`;
      if (matches) this.dropped.push({ tree, kind: 'task', path, message });
    }
    return fitted;
  }
}
