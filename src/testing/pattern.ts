import { describe, quote, suggest } from '../runtime/common/text';
import type { TaskInfo } from '../runtime/definition/flatten';
import { isTaskClass, type TaskClass } from '../runtime/definition/task-class';
import { typeOfSpec } from '../runtime/definition/task-spec';
import type { AnyDefinition } from '../runtime/definition/tree-definition';

/** Picks tasks: an id, or else a name or a type, or a class with its subclasses. */
export type TaskPattern = string | (abstract new () => object);

/** Throws if no task matches, since a test that silently does nothing is worse than none. */
export function tasksMatching(where: string, { name, tasks }: AnyDefinition, pattern: TaskPattern): TaskInfo[] {
  const start = `${where}: no task of ${quote(name)}`;
  if (isTaskClass(pattern)) {
    const isOne = (Class: TaskClass): boolean => Class === pattern || Class.prototype instanceof pattern;
    const matches = tasks.filter(({ spec }) => isOne(spec.taskClass));
    if (matches.length > 0) return matches;
    throw new RangeError(`${start} is of the class ${quote(pattern.name)}.`);
  }
  if (typeof pattern !== 'string')
    throw new TypeError(`${where} takes an id, a name or a task class, not ${describe(pattern)}.`);
  const byId = tasks.filter(({ id }) => id === pattern);
  const matches = byId.length > 0 ? byId : tasks.filter((task) => namesOf(task).includes(pattern));
  if (matches.length > 0) return matches;
  throw new RangeError(`${start} answers to ${quote(pattern)}.${suggest(pattern, new Set(tasks.flatMap(namesOf)))}`);
}

function namesOf({ name, spec }: TaskInfo): string[] {
  return [spec.options.id ?? name, name, typeOfSpec(spec)];
}
