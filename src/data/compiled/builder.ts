import type { VariableKey } from '../../runtime/blackboard/variable';
import type { TreeSettings } from '../../runtime/definition/settings';
import type { Options, TaskClass } from '../../runtime/definition/task-class';
import { isLeaf, type TaskKind, type TaskSpec } from '../../runtime/definition/task-spec';
import { TreeDefinition } from '../../runtime/definition/tree-definition';

interface OpenSpec extends TaskSpec {
  readonly children: TaskSpec[];
}

/**
 * It reads like `CoreBuilder`, but holds a tree to the rules of files. Those allow a little more, such as two subtrees
 * that start one variable at different values. It does not check its own use, since the compiler writes the calls.
 */
export class Builder {
  readonly #name: string;
  readonly #settings: Partial<TreeSettings>;
  readonly #variables: VariableKey[] = [];
  readonly #open: OpenSpec[] = [];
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
    return this.#add('composite', Class, options);
  }

  decorator(Class: TaskClass, options?: Options): this {
    return this.#add('decorator', Class, options);
  }

  guard(Class: TaskClass, options?: Options): this {
    return this.#add('guard', Class, options);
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
    return this.#closeDecorators();
  }

  build(): TreeDefinition {
    const root = this.#root!;
    return TreeDefinition.from({ name: this.#name, settings: this.#settings, variables: this.#variables, root });
  }

  #add(kind: TaskKind, taskClass: TaskClass, options: Options = {}): this {
    const task: OpenSpec = { kind, taskClass, options, children: [] };
    this.#root ??= task;
    this.#open.at(-1)?.children.push(task);
    if (isLeaf(task) || kind === 'subtree') return this.#closeDecorators();
    this.#open.push(task);
    return this;
  }

  #closeDecorators(): this {
    while (this.#open.length > 0 && this.#open.at(-1)!.kind !== 'composite') this.#open.pop();
    return this;
  }
}
