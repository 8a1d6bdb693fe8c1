import { withoutUndefined } from '../common/lists';
import type { AbortType } from '../common/status';
import { REST } from './private-hooks';
import { factsOf, isTaskClass, type ClassKind, type TaskClass } from './task-class';

/** A guard is a conditional class with a child, or a cooldown with an abort type. A subtree is a decorator whose child is another definition's root. */
export type TaskKind = ClassKind | 'guard' | 'subtree';

/** The options that every task takes. */
export interface TaskOptions {
  /** Shown in errors, logs and the debugger. */
  name?: string;
  comment?: string;
  /** Unique in its tree: for `statusOf`, `taskRef` and hot reload. */
  id?: string;
  /** With `false`, the task holds its result until its next run. */
  instant?: boolean;
  /** Leaves the task and all below it out of execution. */
  disabled?: boolean;
  /** Orders the children of a priority selector, highest first. */
  priority?: number;
}

/** The options of composites and guards. */
export interface AbortOptions extends TaskOptions {
  abort?: AbortType;
}

/** The options of guards. */
export interface GuardOptions extends AbortOptions {
  /** Opens the guard while its test is false. */
  negate?: boolean;
}

/** One task as it was written. */
export interface TaskSpec {
  readonly kind: TaskKind;
  readonly taskClass: TaskClass;
  /** The common options, and a constant or a variable for each param that was set. */
  readonly options: Readonly<AbortOptions & Record<string, unknown>>;
  readonly children: readonly TaskSpec[];
  /** What an editor keeps about it, such as its position. The engine ignores it. */
  readonly layout?: Readonly<Record<string, unknown>>;
  /** For a subtree that was loaded from another file, the reference to that file. */
  readonly ref?: string;
  /** @internal A test looks at its instance, so that is never shared. */
  readonly isObserved?: boolean;
}

export const MAX_TASKS = 100_000;
export const MAX_DEPTH = 500;

export function isLeaf({ kind }: { readonly kind: TaskKind }): boolean {
  return kind === 'action' || kind === 'conditional';
}

/** Whether a class is a decorator that takes `abort`, as a cooldown is. */
export function isTimedGate(taskClass: unknown): boolean {
  return isTaskClass(taskClass) && REST in taskClass.prototype;
}

/** The kind of a task that was written as one of `kind`. A timed gate with an abort type is a guard. */
export function kindWith({ kind, taskClass, options: { abort = 'none' } }: Omit<TaskSpec, 'children'>): TaskKind {
  return kind === 'decorator' && abort !== 'none' && isTimedGate(taskClass) ? 'guard' : kind;
}

/** Whether a task is a guard whose test the engine negates. */
export function isNegated({ options }: TaskSpec): boolean {
  return options.negate === true;
}

/** What sort of task it is. Works on faulty specs too, since errors show them. */
export function typeOfSpec({ kind, taskClass }: TaskSpec): string {
  if ((kind === 'guard' && !isTimedGate(taskClass)) || !isTaskClass(taskClass)) return kind;
  try {
    return factsOf(taskClass).label;
  } catch {
    return taskClass.name;
  }
}

export function nameOfSpec(spec: TaskSpec): string {
  const {
    name = spec.kind === 'subtree' ? (spec.options.definition as { name?: unknown } | undefined)?.name : undefined,
  } = spec.options;
  return typeof name === 'string'
    ? name
    : typeOfSpec({ ...spec, kind: spec.kind === 'guard' ? 'conditional' : spec.kind });
}

/** A deep, frozen copy, without the options that are `undefined`. */
export function freezeSpec(spec: TaskSpec): TaskSpec {
  return Object.freeze({
    ...spec,
    options: Object.freeze(withoutUndefined(spec.options)),
    children: Object.freeze(spec.children.map(freezeSpec)),
  });
}
