import type { Input } from '../base-tasks/computed';
import type { Task } from '../base-tasks/task';
import type { Variable, Writable } from '../blackboard/variable';
import type { ClassKind } from '../definition/task-class';
import type { GuardOptions, TaskOptions } from '../definition/task-spec';
import type { Context } from '../base-tasks/context';

/** A task of one kind that can serve `Agent`: one written for it, or for any narrower interface. Likewise for `World`. */
export interface TaskFor<Agent, Kind extends ClassKind = ClassKind, World = never> {
  readonly '~needs': (agent: Agent, world: World) => void;
  readonly '~kind': Kind;
}

type ParamNames<T, Required extends boolean = boolean> = {
  [Name in keyof T]-?: 0 extends 1 & T[Name]
    ? never
    : T[Name] extends { '~param': { required: Required } }
      ? Name
      : never;
}[Exclude<keyof T, keyof Task>];

type Accepted<Field, Agent, World> = Field extends { '~param': { use: infer Use; type: infer T } }
  ? {
      input: Input<T, Agent, World>;
      output: Writable<T>;
      inOut: Variable<T>;
      task: string;
      tasks: readonly string[];
    }[Use & ('input' | 'output' | 'inOut' | 'task' | 'tasks')]
  : never;

/** The options that set the params of a task of type `T`. `Agent` and `World` are what a computed value among them is given. */
export type ParamsOf<T, Agent = unknown, World = unknown> = {
  [Name in ParamNames<T, true>]: Accepted<T[Name], Agent, World>;
} & {
  [Name in ParamNames<T, false>]?: Accepted<T[Name], Agent, World>;
};

/** The common options and the params of `T`, less the params that a builder method takes as arguments. */
export type OptionsOf<
  T,
  Given extends keyof T = never,
  Common = TaskOptions,
  Agent = unknown,
  World = unknown,
> = Common & ParamsOf<Omit<T, Given>, Agent, World>;

/** The options argument that goes with a class. It can be left out unless a param is required. */
export type OptionsArgument<T, Common = TaskOptions, Agent = unknown, World = unknown> = [Clashes<T>] extends [never]
  ? [ParamNames<T, true>] extends [never]
    ? [options?: Common & ParamsOf<T, Agent, World>]
    : [options: Common & ParamsOf<T, Agent, World>]
  : [
      error: `Rename the param "${Clashes<T>}": it is named like a common option` & {
        never: never;
      },
    ];

/** The common options of a decorator. A cooldown, which says when it aborts, also takes `abort`. */
export type DecoratorOptions<T> = T extends { readonly abortsOn: unknown; readonly opensAt: number }
  ? TaskOptions & { abort?: 'none' | 'lowerPriority' }
  : TaskOptions;

/** `(name?, options?)` or `(options)`. */
export type NameAndOptions<Options> = [name?: string, options?: Options] | [options: Options];

/** A function that answers at once. Returning a function (a forgotten call) or a promise is a compile error. */
export type Test<Agent, Answer, World = unknown> = (
  agent: Agent,
  context: Context<Agent, World>,
) => Answer extends ((...args: never) => unknown) | PromiseLike<unknown> ? never : Answer;

/** A function whose result is ignored. Nothing would wait for a promise or catch its error, so returning one is a compile error. */
export type Effect<Agent, Result, World = unknown> = (
  agent: Agent,
  context: Context<Agent, World>,
) => Result &
  (0 extends 1 & Result
    ? unknown
    : [Result] extends [PromiseLike<unknown>]
      ? 'Use .async(), or put void before the call'
      : unknown);

type Clashes<T> = ParamNames<T> & keyof GuardOptions;

/**
 * The arguments of an overload that nothing fits. It is there for its error, which a class gets that has a param named
 * like a common option. Without it, the compiler would only count the arguments.
 */
export type ClashArguments<T> = [Clashes<T>] extends [never] ? [never, never, never] : [];
export type ClashingClass<T> = (new () => T) & `Rename the param "${Clashes<T>}": it is named like a common option`;
