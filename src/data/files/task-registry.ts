import { unproxied } from '../../runtime/common/brand';
import type { Context } from '../../runtime/base-tasks/context';
import type { TaskFor } from '../../runtime/builder/options';
import type { CandidateFunction } from '../../runtime/catalogue/considerations';
import { describe, quote } from '../../runtime/common/text';
import {
  isTaskClass,
  type ClassKind,
  type TaskClass,
  type TaskMeta,
  registerType,
} from '../../runtime/definition/task-class';
import { builtIns } from './built-ins';
import { EXTRA_FIELDS } from './format';
import { entryOf, ownMeta, type AnyFunction, type FunctionEntry, type TaskEntry } from './registry-entries';

type AgentClass<Agent, World> = TaskClass & (new () => TaskFor<Agent, ClassKind, World>);
type AgentFunction<Agent, World> = (agent: Agent, context: Context<Agent, World>, ...rest: never[]) => unknown;

// A registry whose agent is `unknown` is untyped, and takes any class or function.
type ClassFor<Agent, World> = unknown extends Agent ? TaskClass : AgentClass<Agent, World>;
type FunctionFor<Agent, World> = unknown extends Agent ? AnyFunction : AgentFunction<Agent, World>;

/**
 * `unknown` if `Given` is a function of a candidate. With only one parameter it could as well be a function of another
 * agent, so it is refused, and the text shows in the compiler's error.
 */
type OfCandidate<Given, Agent, World> = Given extends (only: never) => unknown
  ? 'A function of a candidate must declare both parameters: (candidate, agent)'
  : Given extends CandidateFunction<never, Agent, unknown, World>
    ? unknown
    : never;

/** A registry of any agent and world, for code that only looks things up in it. */
export type AnyRegistry = TaskRegistry<never, never>;

/**
 * The names that task classes and functions have in files. Every built-in is there from the start; a class of yours
 * may take the name of one, and then hides it. Something added under several names is saved under the first.
 * `new TaskRegistry<Npc>()` checks that what you add fits that agent, and gives its type to the trees that are loaded.
 * The second type is that of `context.world`. Every registry is a `TaskRegistry<never, never>`.
 */
export class TaskRegistry<in Agent = unknown, in World = unknown> {
  readonly #tasks = new Map(builtIns());
  readonly #functions = new Map<string, FunctionEntry>();
  readonly #names = new Map<unknown, string>();

  constructor() {
    unproxied(this);
    // `guard` shares its class with `condition`.
    for (const { type, taskClass } of this.#tasks.values()) if (type !== 'guard') this.#names.set(taskClass, type);
  }

  /** Adds a class or a function under this name. `meta` describes a function in the editor. */
  add<Given>(
    name: string,
    value: ClassFor<Agent, World> | FunctionFor<Agent, World> | (Given & OfCandidate<Given, Agent, World>),
    meta?: TaskMeta,
  ): this;
  /** Adds each class and function under its key: `add({ Chase, isHungry })`. */
  add<Named extends Readonly<Record<string, unknown>>>(named: {
    readonly [Name in keyof Named]:
      ClassFor<Agent, World> | FunctionFor<Agent, World> | (Named[Name] & OfCandidate<Named[Name], Agent, World>);
  }): this;
  /** Adds classes, each under the `type` of its own `static meta`. */
  add<Classes extends ClassFor<Agent, World>[]>(...classes: Classes): this;
  add(...args: unknown[]): this {
    const [first, second, meta] = args;
    if (typeof first === 'string') this.#addNamed(first, second, meta as TaskMeta | undefined);
    else if (typeof first === 'object' && first !== null && !Array.isArray(first) && args.length === 1) {
      for (const [name, value] of Object.entries(first)) this.#addNamed(name, value);
    } else for (const Class of args) this.#addNamed(ownTypeOf(Class), Class);
    return this;
  }

  /** Every task type, built-ins first. */
  get tasks(): readonly TaskEntry[] {
    return Array.from(this.#tasks.values());
  }

  get functions(): readonly FunctionEntry[] {
    return Array.from(this.#functions.values());
  }

  task(type: string): TaskEntry | undefined {
    return this.#tasks.get(type);
  }

  function(name: string): FunctionEntry | undefined {
    return this.#functions.get(name);
  }

  /** The name under which a class or a function is saved. */
  nameOf(value: TaskClass | AnyFunction): string | undefined {
    return this.#names.get(value);
  }

  #addNamed(name: string, value: unknown, meta: TaskMeta = {}): void {
    if (name === '') throw new TypeError('TaskRegistry.add: a name cannot be empty.');
    if (typeof value !== 'function') {
      throw new TypeError(
        `TaskRegistry.add: ${quote(name)} must be a task class or a function, not ${describe(value)}.`,
      );
    }
    if (isTaskClass(value)) this.#addClass(name, value);
    else {
      const earlier = this.#functions.get(name);
      if (earlier && earlier.run !== value) throw taken(name, 'another function');
      this.#functions.set(name, { name, run: value as AnyFunction, meta });
    }
    if (!this.#names.has(value)) this.#names.set(value, name);
  }

  #addClass(type: string, Class: TaskClass): void {
    const earlier = this.#tasks.get(type);
    if (earlier?.taskClass === Class) return;
    if (earlier && !earlier.builtIn) throw taken(type, 'another class');
    if (type === 'guard' || EXTRA_FIELDS.has(type)) throw taken(type, 'the file format');
    const entry = entryOf(type, Class, false);
    if (earlier && this.#names.get(earlier.taskClass) === type) this.#names.delete(earlier.taskClass);
    this.#tasks.delete(type);
    this.#tasks.set(type, entry);
    registerType(Class, type);
  }
}

function ownTypeOf(Class: unknown): string {
  if (!isTaskClass(Class)) {
    throw new TypeError(
      `TaskRegistry.add: expected a task class, but got ${describe(Class)}. For a function, give a name first.`,
    );
  }
  const type = ownMeta(Class)?.type;
  if (typeof type === 'string') return type;
  throw new TypeError(
    `TaskRegistry.add: the class ${quote(Class.name)} needs a name that survives minification. Give it a static meta = { type } of its own, or use add(name, Class).`,
  );
}

function taken(name: string, owner: string): Error {
  return new TypeError(`TaskRegistry.add: the name ${quote(name)} belongs to ${owner}. Choose another.`);
}

/** A registry given in place of the options has no keys, so it would pass for no options at all. */
export function refuseBareRegistry(where: string, options: unknown): void {
  if (options instanceof TaskRegistry) throw new TypeError(`${where}: pass the registry as { registry }.`);
}

export function requireRegistry(where: string, registry: unknown): void {
  if (typeof (registry as Partial<TaskRegistry> | null)?.nameOf === 'function') return;
  throw new TypeError(`${where}: "registry" must be a TaskRegistry, not ${describe(registry)}.`);
}
