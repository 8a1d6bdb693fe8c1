import { unproxied } from '../common/brand';
import type { VariableKey } from '../blackboard/variable';
import { Do, FunctionAction, FunctionConditional, type TreeFunction } from '../catalogue/function-leaves';
import { withoutUndefined } from '../common/lists';
import { isRecord } from '../common/plain-data';
import type { TaskStatus } from '../common/status';
import { describe } from '../common/text';
import { BuildError, type BuildProblem } from '../definition/build-error';
import type { TreeSettings } from '../definition/settings';
import { builtInTypeOf, isTaskClass, type TaskClass } from '../definition/task-class';
import {
  kindWith,
  MAX_DEPTH,
  type AbortOptions,
  type GuardOptions,
  type TaskKind,
  type TaskOptions,
  type TaskSpec,
} from '../definition/task-spec';
import { TreeDefinition } from '../definition/tree-definition';
import type {
  ClashArguments,
  ClashingClass,
  DecoratorOptions,
  Effect,
  OptionsArgument,
  TaskFor,
  Test,
} from './options';

interface OpenSpec extends TaskSpec {
  readonly children: OpenSpec[];
}

/** Describes a tree by its tasks' classes, your own or the built-in ones. `TreeBuilder` adds a method for each built-in. */
export class CoreBuilder<Agent = unknown, World = unknown> {
  readonly #name: string;
  readonly #settings: Partial<TreeSettings>;
  readonly #variables: VariableKey[] = [];
  readonly #roots: OpenSpec[] = [];
  /** The composites not yet closed, and the decorators still waiting for their child. */
  readonly #open: OpenSpec[] = [];
  /** Mistakes are collected until `build`, which shows them in the tree's outline. */
  readonly #problems: BuildProblem[] = [];

  constructor(name: string, settings: Partial<TreeSettings> = {}) {
    unproxied(this);
    this.#name = name;
    this.#settings = { ...settings };
  }

  /** Validates the tree. A `BuildError` shows its outline with each faulty line marked. */
  build(): TreeDefinition<Agent, World> {
    const roots = this.#roots;
    const problems = [...this.#problems];
    for (const task of this.#open.length > MAX_DEPTH ? [] : this.#open) {
      if (task.kind === 'composite') problems.push({ task, message: 'It is never closed. Add an .end() for it.' });
    }
    if (roots.length === 0) problems.push({ message: 'The tree is empty. Add a task to it.' });
    if (roots.length !== 1) throw new BuildError(String(this.#name), roots, problems);
    const tree = { name: this.#name, settings: this.#settings, variables: this.#variables, root: roots[0] };
    return TreeDefinition.from(tree, problems, true);
  }

  /** Closes the innermost open composite. */
  end(): this {
    this.#closeDecorators();
    if (!this.#open.pop()) {
      this.#problems.push({
        task: this.#roots.at(-1),
        message: 'There is an .end() too many after it. Only composites take one.',
      });
    }
    this.#closeDecorators();
    return this;
  }

  /** Calls `fragment(builder)`, to share a piece between trees. */
  use(fragment: (builder: this) => unknown): this {
    fragment(this);
    return this;
  }

  /** Makes variables known by name from the start. A variable that is bound to a param is known without this. */
  declare(...keys: VariableKey[]): this {
    this.#variables.push(...keys);
    return this;
  }

  /** Opens a composite of a class. Close it with `.end()`. */
  composite<T>(Class: ClashingClass<T>, ...none: ClashArguments<T>): this;
  /** Opens a composite of a class. Close it with `.end()`. */
  composite<T extends TaskFor<Agent, 'composite', World>>(
    Class: new () => T,
    ...options: OptionsArgument<T, AbortOptions, Agent, World>
  ): this;
  composite(Class: TaskClass, options?: unknown): this {
    return this.addTask('composite', Class, options);
  }

  /** Wraps the next task in a decorator of a class. */
  decorator<T>(Class: ClashingClass<T>, ...none: ClashArguments<T>): this;
  /** Wraps the next task in a decorator of a class. */
  decorator<T extends TaskFor<Agent, 'decorator', World>>(
    Class: new () => T,
    ...options: OptionsArgument<T, DecoratorOptions<T>, Agent, World>
  ): this;
  decorator(Class: TaskClass, options?: unknown): this {
    return this.addTask(
      isTaskClass(Class) && builtInTypeOf(Class) === 'subtree' ? 'subtree' : 'decorator',
      Class,
      options,
    );
  }

  /** Runs the next task only if the test holds. With an `abort` type, it goes on watching the test. */
  guard<Answer>(name: string, test: Test<Agent, Answer, World>, options?: GuardOptions): this;
  guard<T>(Class: ClashingClass<T>, ...none: ClashArguments<T>): this;
  guard<T extends TaskFor<Agent, 'conditional', World>>(
    Class: new () => T,
    ...options: OptionsArgument<T, GuardOptions, Agent, World>
  ): this;
  guard(...args: unknown[]): this {
    return this.addFunctionOrClass('guard', FunctionConditional, args);
  }

  /** Adds an action: a function that returns a status or a boolean in each update, or a class. */
  action(name: string, run: TreeFunction<Agent, TaskStatus | boolean, World>, options?: TaskOptions): this;
  action<T>(Class: ClashingClass<T>, ...none: ClashArguments<T>): this;
  action<T extends TaskFor<Agent, 'action', World>>(
    Class: new () => T,
    ...options: OptionsArgument<T, TaskOptions, Agent, World>
  ): this;
  action(...args: unknown[]): this {
    return this.addFunctionOrClass('action', FunctionAction, args);
  }

  /** Adds a conditional: a function that returns anything truthy or falsy, or a class. */
  condition<Answer>(name: string, test: Test<Agent, Answer, World>, options?: TaskOptions): this;
  condition<T>(Class: ClashingClass<T>, ...none: ClashArguments<T>): this;
  condition<T extends TaskFor<Agent, 'conditional', World>>(
    Class: new () => T,
    ...options: OptionsArgument<T, TaskOptions, Agent, World>
  ): this;
  condition(...args: unknown[]): this {
    return this.addFunctionOrClass('conditional', FunctionConditional, args);
  }

  /** Adds an action that calls a function once, and succeeds. To wait for a promise, use `async`. */
  do<Result>(name: string, run: Effect<Agent, Result, World>, options?: TaskOptions): this {
    return this.addTask('action', Do, options, { name, run });
  }

  /** Adds a task, without checking its types. `given` holds the params that a builder method takes as arguments. */
  protected addTask(kind: TaskKind, Class: TaskClass, options: unknown = {}, given: object = {}): this {
    const isSound = isRecord(options);

    const written = { kind, taskClass: Class, options: { ...(isSound && options), ...withoutUndefined(given) } };
    const task: OpenSpec = { ...written, kind: kindWith(written), children: [] };
    if (!isSound) this.#problems.push({ task, message: `Its options must be an object, not ${describe(options)}.` });

    const parent = this.#open.at(-1);
    if (!parent && this.#roots.length > 0) {
      this.#problems.push({
        task,
        message: 'This is a second root. Use a composite, or remove an .end().',
      });
    }
    (parent?.children ?? this.#roots).push(task);
    // A fragment that uses itself would nest for ever. Building now stops it, with the error for a tree that is too deep.
    if (this.#open.length > MAX_DEPTH) this.build();
    if (kind === 'composite' || kind === 'decorator' || kind === 'guard') this.#open.push(task);
    else this.#closeDecorators();
    return this;
  }

  /** Adds a task from the arguments `(Class, options)`, or `(name, run, options)` with `FunctionClass` to call `run`. */
  protected addFunctionOrClass(
    kind: TaskKind,
    FunctionClass: TaskClass,
    [first, second, third]: readonly unknown[],
  ): this {
    if (typeof first !== 'string') return this.addTask(kind, first as TaskClass, second);
    if (isTaskClass(second)) return this.addTask(kind, second, third, { name: first });
    return this.addTask(kind, FunctionClass, third, { name: first, run: second });
  }

  #closeDecorators(): void {
    while (this.#open.length > 0 && this.#open.at(-1)?.kind !== 'composite') this.#open.pop();
  }
}
