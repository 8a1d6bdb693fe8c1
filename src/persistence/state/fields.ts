// The state that lies in a task's instance and in variables, in an order that depends on nothing but that state.
// Looking at it makes no instance and no blackboard that an agent has not needed so far.
import { fieldOf, NOT_DATA, type Fields } from '../../runtime/base-tasks/saved-fields';
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { Cell } from '../../runtime/blackboard/cell';
import { sortByName } from '../../runtime/common/lists';
import { isObject } from '../../runtime/common/plain-data';
import type { Node } from '../../runtime/engine/program/node';
import type { TaskInstance } from '../../runtime/engine/program/task-instance';
import type { Runner } from '../../runtime/engine/state/runner';
import { defaultsOf, isDefault } from '../values/tuning';
import { summaryOf } from './summary';

/** `isTuning` says that it still has the value of a new instance. */
export type Field = [name: string, value: unknown, isTuning: boolean];

export type NamedCell = [name: string, cell: Cell];

/** For one of a program's `instanced` nodes. Null for a built-in that has not been used, and so is as new. */
export function ownInstanceOf({ slots }: Runner, node: Node): TaskInstance | null {
  return slots[node.taskSlot] as TaskInstance | null;
}

/**
 * The fields of a task that has no `onSave`. Defaults that a new instance is sure to get back are left out: a built-in's,
 * `abortsOn`, and an object that all instances share. Any other default may differ from one instance to the next.
 */
export function fieldsOf(task: object, { facts, params }: Node, withTuning: boolean = !facts.isBuiltIn): Field[] {
  const defaults = defaultsOf(facts);
  let fields: Field[] | undefined;
  // For speed: `for…in` reads a field quickly whatever the class, and most fields are primitives or bound params.
  for (const name in task) {
    if (!Object.prototype.hasOwnProperty.call(task, name)) continue;
    let value = (task as Fields)[name];
    if (isObject(value) || typeof value === 'function') {
      if (facts.params.has(name) && !params.unbound.includes(name)) continue;
      value = fieldOf(task, name, facts);
    }
    if (value === NOT_DATA) continue;
    const isTuning = isDefault(value, name, defaults);
    if (isTuning && (!withTuning || name === 'abortsOn' || (isObject(value) && value === defaults.get(name)))) continue;
    const field: Field = [name, value, isTuning];
    if (!fields?.push(field)) fields = [field];
  }
  return fields ?? [];
}

/** The cells that have a value, by name. */
export function cellsOf({ cells }: Blackboard): NamedCell[] {
  return sortByName(cells.entries().filter((entry) => entry[1].hasValue));
}

/** The same for an outermost tree's own variables. Until it has a blackboard, those are the ones that are bound to params. */
export function ownCellsOf({ board, program, slots }: Runner): NamedCell[] {
  return board ? cellsOf(board) : summaryOf(program).bound.map(([name, slot]) => [name, slots[slot] as Cell]);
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
