import { isComputed } from '../../runtime/blackboard/computed';
import type { AbortType } from '../../runtime/common/status';
import { nameInFile } from '../../data/compiled/own-tasks';
import { builtIns } from '../../data/files/built-ins';
import { origins } from '../../data/files/origins';
import { placeholderFunctions } from '../../data/files/placeholders';
import { ownMeta, type AnyFunction } from '../../data/files/registry-entries';
import type { AnyRegistry } from '../../data/files/task-registry';
import type { TaskInfo } from '../../runtime/definition/flatten';
import { builtInTypeOf, factsOf } from '../../runtime/definition/task-class';
import { isNegated, typeOfSpec, type TaskKind } from '../../runtime/definition/task-spec';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { clip, showValue } from './shown-value';
import { transitionViewsOf, type TransitionView } from './transition-view';

/** One task as plain data: all that a tool needs to draw and explain it, without the game's code. */
export interface TaskView {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly kind: TaskKind;
  /** False for a user's own class, even one that has a built-in's type. */
  readonly builtIn: boolean;
  /** An index into the view's `tasks`, or -1 for the root. */
  readonly parent: number;
  readonly children: readonly number[];
  readonly enabled: boolean;
  readonly abort: AbortType;
  /** True for a guard that opens while its test is false. */
  readonly isNegated?: boolean;
  /** It may run several children at once, so no watch can abort them. */
  readonly isParallel: boolean;
  /** Its options other than the fields here, each as a short text. */
  readonly params: readonly (readonly [name: string, value: string])[];
  /** Only a state machine has them. They are not among its `params`. */
  readonly transitions?: readonly TransitionView[];
  readonly comment?: string;
  readonly description?: string;
  readonly icon?: string;
  /** That of a built-in is relative to ticktree's docs folder. */
  readonly helpUrl?: string;
}

/** A definition as plain data. Its tasks are in depth-first order, as in `definition.tasks`. */
export interface TreeView {
  readonly name: string;
  readonly tasks: readonly TaskView[];
}

const OWN_FIELDS = new Set(['name', 'id', 'comment', 'abort', 'negate', 'definition']);
const views = new WeakMap<AnyDefinition, TreeView>();
const definitions = new WeakMap<TreeView, AnyDefinition>();

/** The same definition always gives the same object. */
export function viewOf(definition: AnyDefinition): TreeView {
  let view = views.get(definition);
  if (!view) {
    const registry = origins.get(definition)?.registry;
    view = { name: definition.name, tasks: definition.tasks.map((task) => taskViewOf(task, registry)) };
    views.set(definition, view);
  }
  definitions.set(view, definition);
  return view;
}

/** Gives nothing for the view of a recording or of an unfinished tree. */
export function definitionOf(view: TreeView): AnyDefinition | undefined {
  return definitions.get(view);
}

function taskViewOf(
  { id, name, kind, parent, children, enabled, spec }: TaskInfo,
  registry: AnyRegistry | undefined,
): TaskView {
  const { options, taskClass } = spec;
  const own = ownMeta(taskClass);
  const type = own?.type === 'blackboardGuard' ? own.type : typeOfSpec(spec);
  const builtIn = builtInTypeOf(taskClass) !== undefined;
  const meta = (builtIn && builtIns().get(type)?.meta) || own;
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const isMachine = builtIn && type === 'states';
  const names = isMachine ? children.map((child) => child.name) : [];
  return {
    id,
    name,
    type,
    kind,
    builtIn,
    parent: parent?.index ?? -1,
    children: children.map((child) => child.index),
    enabled,
    abort: options.abort ?? 'none',
    ...(isNegated(spec) && { isNegated: true }),
    isParallel: factsOf(taskClass).isParallel,
    params: Object.entries(options)
      .filter(([key, value]) => !OWN_FIELDS.has(key) && (typeof value !== 'function' || isComputed(value)))
      .filter(([key]) => !(isMachine && key === 'transitions'))
      .filter(([key, value]) => !(key === 'method' && value === name))
      .map(([key, value]) => [key, showValue(value)]),
    ...(isMachine && {
      transitions: transitionViewsOf(options.transitions, names, (value) => showTrigger(value, registry)),
    }),
    comment: options.comment,
    description: text(meta?.description),
    icon: text(meta?.icon),
    helpUrl: text(meta?.helpUrl),
  };
}

/** A function that is written inside a transition has the name of its field, which says nothing. */
function showTrigger(value: unknown, registry: AnyRegistry | undefined): string {
  if (typeof value !== 'function' || isComputed(value)) return showValue(value);
  const name =
    placeholderFunctions.get(value) ?? registry?.nameOf(value as AnyFunction) ?? nameInFile(value) ?? value.name;
  return ['', 'when', 'where'].includes(name) ? 'its test' : `${clip(name)}()`;
}

/** A param as the view shows it: a constant reads as in source code, and a variable starts with `$`. */
export function paramOf({ params }: TaskView, name: string): string | undefined {
  return params.find(([key]) => key === name)?.[1];
}

/** Whether it is a state machine or a switch. These count as parallel, so that no watch aborts their one running child. */
export function choosesByName({ type, isParallel }: Pick<TaskView, 'type' | 'isParallel'>): boolean {
  return isParallel && (type === 'states' || type === 'switch');
}

/** The indexes from the root down to the task, both included. */
export function pathTo({ tasks }: TreeView, index: number): number[] {
  const path: number[] = [];
  for (; index >= 0; index = tasks[index].parent) path.push(index);
  return path.reverse();
}

/** The tasks below one are those after it, up to but not including this index. */
export function endOf({ tasks }: TreeView, index: number): number {
  while (tasks[index].children.length > 0) index = tasks[index].children.at(-1)!;
  return index + 1;
}
