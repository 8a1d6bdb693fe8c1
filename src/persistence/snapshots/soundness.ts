// Whether the engine could have left a saved state. Stored data may have been damaged, and the engine trusts its own.
import type { Fields } from '../../runtime/base-tasks/saved-fields';
import { isRecord } from '../../runtime/common/plain-data';
import { isActive } from '../../runtime/common/status';
import type { ClassFacts } from '../../runtime/definition/task-class';
import { statusNamed } from '../../runtime/engine/program/status';
import type { Identity } from '../migration/identity';
import type { Match } from '../migration/match';
import { defaultsOf } from '../values/tuning';
import type { SavedTask, SavedTasks } from './format';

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

const isResult = (status: unknown): boolean => status === 'success' || status === 'failure';
const isTime = (time: unknown): boolean => Number.isFinite(time ?? 0);
const isFlag = (flag: unknown = true): boolean => typeof flag === 'boolean';

/** `tasks` are those of `saved`, as a list. */
export function areSound(saved: SavedTasks, tasks: readonly (SavedTask | undefined)[], match: Match): boolean {
  const { watches } = saved;
  const { from } = match;
  return (
    isRecord(saved.tasks) &&
    (isActive(saved) || (['idle', 'finished', 'error'].includes(saved.state) && !tasks[0]?.phase)) &&
    statusNamed(saved.status) >= 0 &&
    (watches.length < 2 || new Set(watches.map((watch) => watch[0])).size === watches.length) &&
    watches.every((watch) => Number.isInteger(watch[0]) && from[watch[0]] && isResult(watch[1])) &&
    tasks.every((task, index) => task === undefined || isSoundTask(tasks, index, match))
  );
}

function isSoundTask(tasks: SavedTasks['tasks'], index: number, { from, to, fits, formerChildren }: Match): unknown {
  const record = tasks[index]!;
  const { phase, result, verdict, child = 0 } = record;
  const { parent } = from[index];
  return (
    isRecord(record) &&
    (result === undefined || isResult(result)) &&
    (verdict === undefined || (phase && isResult(verdict))) &&
    (phase === undefined || phase === 'running' || (phase === 'holding' && result)) &&
    isTime(record.wakeAt) &&
    isTime(record.serviceAt) &&
    isFlag(record.awoken) &&
    isFlag(record.changed) &&
    Number.isInteger(child) &&
    child >= 0 &&
    child <= formerChildren[index].length &&
    (!phase ||
      parent < 0 ||
      (tasks[parent]?.phase === 'running' &&
        // A shape does not tell whether a task's children run at once.
        (!fits || to.nodes[parent].facts.isParallel || formerChildren[parent][tasks[parent].child ?? 0] === index)))
  );
}

/** Whether a built-in task could have left these values in its fields. */
export function areSoundFields(fields: Fields, facts: ClassFacts): boolean {
  const defaults = defaultsOf(facts);
  const sortOf = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);
  return Object.keys(fields).every((name) => {
    const sort = sortOf(defaults.get(name));
    return (
      facts.params.has(name) ||
      (defaults.has(name) && (sort === sortOf(fields[name]) || !['array', 'number', 'boolean'].includes(sort)))
    );
  });
}
