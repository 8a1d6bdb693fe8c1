import type { ParamType, ParamUse } from '../../runtime/definition/param';
import { typeOfParam } from '../../runtime/definition/param-check';
import { factsOf, type TaskClass, type TaskMeta } from '../../runtime/definition/task-class';
import type { TaskKind } from '../../runtime/definition/task-spec';
import { IN_FLIGHT } from '../descriptors/shared-params';

/** One param of a task type, for an editor's form. */
export interface ParamEntry {
  readonly name: string;
  /** An `input` takes a constant or a variable, `output` and `inOut` a variable, and `task` a task's id. */
  readonly use: ParamUse;
  /** True for a `task` param that takes an array of ids. */
  readonly isList?: boolean;
  readonly type: ParamType;
  readonly required: boolean;
  readonly default: unknown;
  readonly choices?: readonly unknown[];
  readonly description?: string;
}

/** One task type, for an editor's palette. */
export interface TaskEntry {
  /** Its name in files. */
  readonly type: string;
  /** A conditional can also be used as a guard. */
  readonly kind: TaskKind;
  readonly taskClass: TaskClass;
  readonly builtIn: boolean;
  readonly meta: TaskMeta;
  readonly params: readonly ParamEntry[];
}

export type AnyFunction = (...args: never[]) => unknown;

/** One registered function. */
export interface FunctionEntry {
  /** Its name in files. */
  readonly name: string;
  readonly run: AnyFunction;
  readonly meta: TaskMeta;
}

/** A subclass inherits its parent's `meta`, but must not pass for its parent. */
export function ownMeta(Class: TaskClass): TaskMeta | undefined {
  return Object.hasOwn(Class, 'meta') ? Class.meta : undefined;
}

export function entryOf(type: string, taskClass: TaskClass, builtIn: boolean, meta?: TaskMeta): TaskEntry {
  const facts = factsOf(taskClass);
  const params = Array.from(facts.params).map(([name, field]): ParamEntry => {
    const { use, required, value, options } = field;
    return {
      name,
      use,
      ...(options?.isList && { isList: true }),
      type: use !== 'task' ? typeOfParam(field) : options?.isList ? 'any' : 'string',
      required,
      // A symbol only marks a param as not given.
      default: use === 'task' || typeof value === 'symbol' ? undefined : value,
      choices: options?.choices,
      description: options?.description ?? (name === 'inFlight' && !facts.isResumable ? IN_FLIGHT : undefined),
    };
  });
  return { type, kind: facts.kind, taskClass, builtIn, meta: { ...meta, ...ownMeta(taskClass), type }, params };
}
