// The state that lies in a task's instance and on a blackboard, in an order that depends on nothing but that state.
import { saveFields, type Fields } from '../../runtime/base-tasks/saved-fields';
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { Cell } from '../../runtime/blackboard/cell';
import { isObject } from '../../runtime/common/plain-data';
import { builtInTypeOf } from '../../runtime/definition/task-class';
import type { Node } from '../../runtime/engine/program/node';
import { isDefault } from '../values/tuning';

export interface TaskFields {
  readonly fields: Fields;
  /** The names of those that still have the value of a new instance. */
  readonly tuning: string[];
}

/**
 * The fields of a task that has no `onSave`. Those that a new instance is sure to get back are left out: a built-in's
 * defaults, and an object that all instances share. Any other default may differ from one instance to the next.
 */
export function fieldsOf(task: object, { facts, info }: Node): TaskFields {
  const isBuiltIn = builtInTypeOf(info.spec.taskClass) !== undefined;
  const fields: Fields = {};
  const tuning: string[] = [];
  for (const [name, value] of Object.entries(saveFields(task, facts))) {
    if (isDefault(value, name, facts)) {
      const initial = facts.params.get(name)?.value ?? facts.fields[name];
      if (isBuiltIn || (isObject(value) && value === initial)) continue;
      tuning.push(name);
    }
    fields[name] = value;
  }
  return { fields, tuning };
}

/** The cells that have a value, by name. */
export function cellsOf({ cells }: Blackboard): [name: string, cell: Cell][] {
  return cells
    .entries()
    .filter(([, cell]) => cell.hasValue)
    .sort(byName);
}

export function byName([first]: readonly [string, ...unknown[]], [second]: readonly [string, ...unknown[]]): number {
  return first < second ? -1 : 1;
}

/** The values that a tree sees on its squads and among the globals, by name. */
export function sharedValuesOf(globals: Blackboard, squads: readonly Blackboard[]): object {
  return Object.fromEntries(
    [...squads, globals]
      .reverse()
      .flatMap(cellsOf)
      .map(([name, cell]) => [name, cell.value]),
  );
}
