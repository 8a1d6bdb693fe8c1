// Whether the engine could have left a saved state. Stored data may have been damaged, and the engine trusts its own.
import { saveFields, type Fields } from '../../runtime/base-tasks/saved-fields';
import { isRecord } from '../../runtime/common/plain-data';
import type { ClassFacts } from '../../runtime/definition/task-class';
import { statusNamed } from '../../runtime/engine/program/status';
import type { Identity } from '../migration/identity';
import type { Match } from '../migration/match';
import { TASK_ROWS, TASK_STATE, TREE_ROWS } from '../state/table';
import type { SavedTasks, SavedTree } from './format';

export function isActive({ state }: Pick<SavedTasks, 'state'>): boolean {
  return state === 'running' || state === 'paused';
}

export function isSoundShape(tasks: readonly Identity[]): boolean {
  const isText = (text: unknown = ''): boolean => typeof text === 'string';
  return (
    tasks.length > 0 &&
    tasks.every(({ parent, type, id, name }, index) => {
      const isBelow = index === 0 ? parent === -1 : Number.isInteger(parent) && parent >= 0 && parent < index;
      return isBelow && typeof type === 'string' && isText(id) && isText(name);
    })
  );
}

export function isSoundTree(tree: SavedTree): boolean {
  return TREE_ROWS.every(([key, row]) => row.isSound(tree[key]));
}

export function areSound(saved: SavedTasks, { from, to, fits, formerChildren }: Match): boolean {
  const { state, status, tasks, watches } = saved;
  return (
    isRecord(tasks) &&
    Object.values(tasks).every(isRecord) &&
    (isActive(saved) || (['idle', 'finished', 'error'].includes(state) && !tasks[0]?.phase)) &&
    statusNamed(status) >= 0 &&
    new Set(watches.map(([index]) => index)).size === watches.length &&
    watches.every(([index, answer]) => Number.isInteger(index) && from[index] && TASK_STATE.result.isSound(answer)) &&
    from.every(({ parent }, index) => {
      const record = tasks[index];
      if (!record) return true;
      const { phase, result, verdict, child = 0 } = record;
      // A shape does not tell whether a task's children run at once.
      const isCurrent = (): boolean =>
        !fits || to.nodes[parent].facts.isParallel || formerChildren[parent][tasks[parent]!.child ?? 0] === index;
      return (
        TASK_ROWS.every(([key, row]) => record[key] === undefined || row.isSound(record[key])) &&
        child <= formerChildren[index].length &&
        (phase ? phase === 'running' || result : !verdict) &&
        (!phase || parent < 0 || (tasks[parent]?.phase === 'running' && isCurrent()))
      );
    })
  );
}

const blanks = new WeakMap<ClassFacts, Fields>();

/** Whether a built-in task could have left these values in its fields. */
export function areSoundFields(fields: Fields, facts: ClassFacts): boolean {
  if (!blanks.has(facts)) blanks.set(facts, saveFields(facts.fields, facts));
  const blank = blanks.get(facts)!;
  const sortOf = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);
  return Object.keys(fields).every((name) => {
    const sort = sortOf(blank[name]);
    return (
      facts.params.has(name) ||
      (name in blank && (sort === sortOf(fields[name]) || !['array', 'number', 'boolean'].includes(sort)))
    );
  });
}
