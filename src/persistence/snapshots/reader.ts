// The first half of a restore: it checks a saved tree and unpacks it, and changes nothing in the manager.
import type { Fields } from '../../runtime/base-tasks/saved-fields';
import { brandOf } from '../../runtime/common/brand';
import { isPlainObject } from '../../runtime/common/plain-data';
import { isActive } from '../../runtime/common/status';
import { pathStep, quote } from '../../runtime/common/text';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Node } from '../../runtime/engine/program/node';
import { savedPathOf } from '../migration/identity';
import { isUnchanged } from '../migration/match';
import { moveTasks, planRuns, Run, type Tasks } from '../migration/migrate';
import { requireSound } from '../snapshot-error';
import { summaryOf } from '../state/summary';
import { isSoundTree } from '../state/table';
import { withHeld } from './definitions';
import type { Fit } from './fit';
import { Mark, type SavedTask, type SavedTasks, type SavedTree } from './format';
import { drop, requireClasses, type Load } from './load';
import { readVariables, type LoadedVariable } from './load-variables';
import { guessPlace } from './old/shapes';
import { areSound, areSoundFields } from './soundness';

/** What a task's instance is to be given. */
export interface LoadedInstance {
  readonly node: Node;
  /** For its `onRestore`, unless it is undefined. */
  readonly saved: unknown;
  readonly tuning: readonly string[];
  readonly inner: LoadedTasks | undefined;
}

/** Saved tasks that have been fitted to a program. */
export interface LoadedTasks extends Pick<SavedTasks, 'state' | 'status'>, Tasks<SavedTask> {
  readonly fit: Fit;
  readonly instances: readonly LoadedInstance[];
  /** If the definition may differ: what becomes of each task. */
  readonly runs: Run[] | undefined;
  /** If the tree is to start afresh: the state that it had. */
  readonly restartsAs: SavedTasks['state'] | undefined;
}

export interface LoadedTree<Saved extends SavedTree = SavedTree> {
  readonly saved: Saved;
  readonly root: LoadedTasks;
  readonly variables: LoadedVariable[];
  readonly startingValues: LoadedVariable[];
  /** For each dropped run that counted in a variable, the name of that variable. */
  readonly lostPlaces: string[];
}

export function loadTree<Saved extends SavedTree>(load: Load, saved: Saved, fit: Fit): LoadedTree<Saved> {
  requireSound(isSoundTree(saved));
  const declared = summaryOf(fit.to);
  // A variable that has become global leaves the tree, as in a swap.
  const own = saved.variables.filter(([name, , marks = 0]) => {
    const isOwn = declared.keys.get(name)?.scope !== 'global';
    if (!isOwn && !(marks & Mark.Untouched))
      drop(
        load,
        'variable',
        pathStep(fit.name),
        `: the variable ${quote(name)} is global now, so its value is dropped.`,
      );
    return isOwn;
  });
  const variables = readVariables(load, own, declared);
  // A starting value holds entities if its variable does.
  const startingValues = readVariables(
    load,
    saved.startingValues.map(([name, value]) => [
      name,
      value,
      variables.find((each) => each.name === name)?.isEntity ? Mark.Entity : 0,
    ]),
    declared,
  );
  const lostPlaces = (load.lostPlaces = []);
  return { saved, root: loadTasks(load, saved, fit), variables, startingValues, lostPlaces };
}

/** The variables in which these saved tasks count as holders. */
export function placesOf(load: Load, tasks: SavedTasks['tasks'], fit?: Fit): string[] {
  return Object.entries(tasks).flatMap(([index, task]) => {
    const own = task?.holds === '' ? guessPlace(+index, fit, withHeld(load.definitions)) : task?.holds;
    return placesOf(load, task?.inner?.tasks ?? {}).concat(typeof own === 'string' ? own : []);
  });
}

function loadTasks(load: Load, saved: SavedTasks, fit: Fit): LoadedTasks {
  // For speed, they are put in a list: asking an object for an index that it lacks is slow.
  let moved: Tasks<SavedTask> = { tasks: fit.from.map((_, index) => saved.tasks[index]), watches: saved.watches };
  let { state } = saved;
  let runs: Run[] | undefined;
  let restartsAs: SavedTasks['state'] | undefined;
  requireSound(areSound(saved, moved.tasks, fit));
  if (fit.isEdited && load.options.ifChanged === 'restart') {
    drop(load, 'tree', pathStep(fit.to.definition.name), ' has changed, so it is restarted.');
    load.lostPlaces.push(...placesOf(load, moved.tasks, fit));
    moved = { tasks: [], watches: [] };
    if (isActive(saved)) [restartsAs, state] = [state, 'idle'];
  } else if (!isUnchanged(fit)) {
    runs = planRuns(fit, moved);
    noteLosses(load, moved, fit, runs);
    moved = moveTasks(moved, fit, runs);
  }
  const { tasks, watches } = moved;
  const instances: LoadedInstance[] = [];
  fit.to.nodes.forEach((node, index) => {
    const instance = tasks[index] && loadInstance(load, tasks[index], node);
    if (instance && node.taskSlot >= 0) instances.push(instance);
  });
  return { fit, instances, runs, restartsAs, state, status: saved.status, tasks, watches };
}

const NO_NAMES: string[] = [];

function loadInstance(load: Load, record: SavedTask, node: Node): LoadedInstance | undefined {
  const { fields, inner: subtree, added = NO_NAMES, tuning = NO_NAMES } = record;
  requireSound(Array.isArray(tuning) && (fields || tuning.length === 0));
  if (!fields && !subtree && record.saved === undefined) return undefined;
  const { facts, info, overrides } = node;
  let inner: LoadedTasks | undefined;
  if (subtree && facts.embedsTree) {
    const definition = load.unpack(subtree.definition) as AnyDefinition;
    requireSound(brandOf(definition) === 'definition');
    inner = loadTasks(load, subtree, load.fit(subtree.shape, [definition]));
  }

  const saved = (fields ? {} : load.unpack(record.saved)) as Fields | undefined;
  const hasOwnHooks = overrides.onSave || overrides.onRestore;
  if (!fields) requireClasses(load, saved, info.path);
  for (const field of fields || !hasOwnHooks ? Object.keys(fields ?? saved ?? {}) : NO_NAMES) {
    if (fields) saved![field] = load.unpack(fields[field]);
    // A field that takes its new default, or that the class has lost, is never read.
    if (tuning.includes(field)) continue;
    if (field in facts.fields || added.includes(field)) {
      if (fields) requireClasses(load, saved![field], info.path);
    } else if (!hasOwnHooks)
      drop(load, 'field', info.path, `: its class no longer has the field ${quote(field)}.`, field);
  }
  if (facts.isBuiltIn && saved !== undefined) requireSound(isPlainObject(saved) && areSoundFields(saved, facts));
  return { node, saved, tuning, inner };
}

/** Reports the saved tasks that are gone, or whose run cannot go on. */
function noteLosses(load: Load, { tasks }: Tasks<SavedTask>, fit: Fit, runs: Run[]): void {
  const kept = new Set(fit.origins.filter((origin, index) => !tasks[origin]?.phase || runs[index] === Run.Continues));
  tasks.forEach((task, index) => {
    if (!task || kept.has(index)) return;
    load.lostPlaces.push(...placesOf(load, { [index]: task }, fit));
    const hasFields = Object.keys(task.fields ?? {}).length > (task.tuning?.length ?? 0);
    if (!task.phase && !hasFields && !task.inner && task.saved === undefined) return;
    const rest = ` does not fit the changed tree, so its ${task.phase ? 'run' : 'state'} is dropped.`;
    drop(load, 'task', savedPathOf(fit.name, fit.from, index), rest);
  });
}
