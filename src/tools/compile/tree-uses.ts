// What a tree's tasks name, as far as it matters to the types of its module.
import { callsOf } from '../../data/expressions/mark';
import { eventName, type EventKey } from '../../runtime/blackboard/event';
import { isKey, type VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { isPlainObject } from '../../runtime/common/plain-data';
import { builtInTypeOf, factsOf } from '../../runtime/definition/task-class';
import type { TaskSpec } from '../../runtime/definition/task-spec';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';

/** The variables into which one listener puts an event's arguments. */
export type Store = readonly (VariableKey | null | undefined)[];

export interface TreeUses {
  /** Every event by name, with the store of each task or transition that has one for it. */
  readonly events: ReadonlyMap<string, readonly Store[]>;
  /** The constants that `setVariable` writes, by the variable's name. */
  readonly writes: ReadonlyMap<string, readonly unknown[]>;
  /** The classes, and the functions that are called with the agent first. */
  readonly tasks: ReadonlySet<unknown>;
  /** The functions that are called with a candidate or an event's arguments, and then the agent. */
  readonly tests: ReadonlySet<unknown>;
}

const TASK_FIELDS = ['run', 'when'];
const TEST_FIELDS = ['where', 'score', 'filter', 'input', 'hears'];

/** It includes subtrees, and the trees that are given as values. */
export function usesOf(definition: AnyDefinition): TreeUses {
  const events = new Map<string, Store[]>();
  const writes = new Map<string, unknown[]>();
  const tasks = new Set<unknown>();
  const tests = new Set<unknown>();
  const trees = new Set([definition]);

  function visitTask({ taskClass, options, children }: TaskSpec): void {
    const type = builtInTypeOf(taskClass);
    tasks.add(taskClass);
    for (const [name, field] of factsOf(taskClass).params) {
      if (field.options?.type === 'event') addEvent(options[name] ?? field.value, type && options.store);
    }
    if (type === 'states' && Array.isArray(options.transitions)) {
      for (const { on, store } of options.transitions as Record<string, unknown>[]) addEvent(on, store);
    }
    const { variable, value } = options;
    if (type === 'setVariable' && isKey(variable) && !brandOf(value)) listIn(writes, variable.name).push(value);
    // Only the library's own tasks are known to call a function in a certain way.
    for (const [name, option] of Object.entries(options)) visitValue(option, name, type !== undefined);
    children.forEach(visitTask);
  }

  function visitValue(value: unknown, field: string, isOfBuiltIn: boolean): void {
    const brand = brandOf(value);
    if (brand === 'event') addEvent(value);
    else if (brand === 'definition') trees.add(value as AnyDefinition);
    else if (brand === 'variable') callsOf(value as object)?.forEach((run) => tasks.add(run));
    else if (Array.isArray(value) || isPlainObject(value)) {
      for (const [name, member] of Object.entries(value)) visitValue(member, name, isOfBuiltIn);
    } else if (typeof value === 'function' && isOfBuiltIn) {
      if (TASK_FIELDS.includes(field)) tasks.add(value);
      if (TEST_FIELDS.includes(field)) tests.add(value);
    }
  }

  function addEvent(event: unknown, store?: unknown): void {
    if (event === '' || (typeof event !== 'string' && brandOf(event) !== 'event')) return;
    const stores = listIn(events, eventName(event as EventKey | string));
    if (store) stores.push([store as Store].flat());
  }

  for (const tree of trees) {
    visitTask(tree.root);
    for (const { initial } of tree.variables) visitValue(initial, 'initial', false);
  }
  return { events, writes, tasks, tests };
}

function listIn<Item>(lists: Map<string, Item[]>, name: string): Item[] {
  return lists.get(name) ?? lists.set(name, []).get(name)!;
}
