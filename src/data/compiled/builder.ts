import type { VariableKey } from '../../runtime/blackboard/variable';
import type { TreeSettings } from '../../runtime/definition/settings';
import type { Options, TaskClass } from '../../runtime/definition/task-class';
import type { TaskKind, TaskSpec } from '../../runtime/definition/task-spec';
import { TreeDefinition } from '../../runtime/definition/tree-definition';

/** A parent that is still taking children. */
interface Open {
  readonly children: TaskSpec[];
  /** It closes once it has so many. */
  readonly count: number;
}

/**
 * It reads like `CoreBuilder`, but builds just what the loader would: it keeps each task's kind and the order of its
 * options, and a decorator may have disabled children. It does not check its own use, since the compiler writes the calls.
 */
export class Builder {
  readonly #name: string;
  readonly #settings: Partial<TreeSettings>;
  readonly #variables: VariableKey[] = [];
  readonly #open: Open[] = [];
  #root: TaskSpec | undefined;

  constructor(name: string, settings: Partial<TreeSettings> = {}) {
    this.#name = name;
    this.#settings = settings;
  }

  /** Declares the keys, in this order. */
  declare(keys: readonly VariableKey[]): this {
    for (const key of keys) this.#variables.push(key);
    return this;
  }

  composite(Class: TaskClass, options?: Options): this {
    return this.#add('composite', Class, options, Infinity);
  }

  /** In a file, it may have disabled children beside its one. `count` is the number of them all. */
  decorator(Class: TaskClass, options?: Options, count = 1): this {
    return this.#add('decorator', Class, options, count);
  }

  /** `count` is as for a decorator. */
  guard(Class: TaskClass, options?: Options, count = 1): this {
    return this.#add('guard', Class, options, count);
  }

  action(Class: TaskClass, options?: Options): this {
    return this.#add('action', Class, options);
  }

  condition(Class: TaskClass, options?: Options): this {
    return this.#add('conditional', Class, options);
  }

  subtree(Class: TaskClass, options?: Options): this {
    return this.#add('subtree', Class, options);
  }

  /** Closes the innermost open composite. */
  end(): this {
    this.#open.pop();
    return this.#closeFull();
  }

  build(): TreeDefinition {
    const root = this.#root!;
    return TreeDefinition.from({ name: this.#name, settings: this.#settings, variables: this.#variables, root });
  }

  #add(kind: TaskKind, taskClass: TaskClass, options: Options = {}, count = 0): this {
    const children: TaskSpec[] = [];
    const task = { kind, taskClass, options, children };
    this.#root ??= task;
    this.#open.at(-1)?.children.push(task);
    this.#open.push({ children, count });
    return this.#closeFull();
  }

  #closeFull(): this {
    const open = this.#open;
    while (open.length > 0 && open.at(-1)!.children.length === open.at(-1)!.count) open.pop();
    return this;
  }
}
