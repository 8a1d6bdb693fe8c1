import type { Binding } from '../blackboard/binding';
import { isVariable, type VariableKey } from '../blackboard/variable';
import { describe, quote, suggest } from '../common/text';
import type { BuildProblem } from './build-error';
import { checkTask } from './check-task';
import { settingProblem, type TreeSettings } from './settings';
import { VARIABLES, type ClassHooks } from './private-hooks';
import { isTaskClass, type ClassFacts, type TaskClass } from './task-class';
import { isLeaf, MAX_DEPTH, MAX_TASKS, type TaskSpec } from './task-spec';

/** A tree as it was written. */
export interface TreeSpec {
  readonly name: string;
  readonly settings: Readonly<Partial<TreeSettings>>;
  /** Variables to declare besides those that params are bound to. */
  readonly variables: readonly VariableKey[];
  readonly root: TaskSpec;
  /** What an editor keeps about the tree as a whole. */
  readonly layout?: Readonly<Record<string, unknown>>;
}

/** What checking a tree finds out. A tree that uses it as a subtree needs no second look at its tasks. */
export interface TreeSummary {
  readonly variables: ReadonlyMap<string, VariableKey>;
  /** With subtrees expanded. */
  readonly size: number;
  readonly depth: number;
}

/** The options of a sound subtree task. */
export interface SubtreeOptions {
  readonly definition: { readonly root: TaskSpec; readonly summary: TreeSummary };
  readonly bind?: readonly Binding[];
}

/** One id that a `taskRef` or `taskRefs` field was given. */
interface Reference {
  readonly from: TaskSpec;
  readonly param: string;
  readonly id: unknown;
  readonly Class: TaskClass;
}

export class TreeCheck implements TreeSummary {
  readonly problems: BuildProblem[] = [];
  readonly variables = new Map<string, VariableKey>();
  size = 0;
  depth = 0;
  readonly #byId = new Map<string, TaskSpec>();
  readonly #enabled = new Set<TaskSpec>();
  readonly #references: Reference[] = [];

  constructor({ name, settings, variables, root }: TreeSpec) {
    if (typeof name !== 'string') this.#report(`A tree needs a name as its first argument, not ${describe(name)}.`);
    for (const [setting, value] of Object.entries(settings)) this.#report(settingProblem(setting, value));
    for (const key of variables) {
      if (isVariable(key)) this.#declare(key);
      else this.#report(`Only keys made by variable() can be declared, not ${describe(key)}.`);
    }
    if (!this.#visit(root, 1, false) && this.problems.length === 0) {
      this.#report('Every task is disabled, so there is nothing to run. Enable one.', root);
    }
    if (this.size > MAX_TASKS) this.#report(`It has over ${MAX_TASKS} tasks, with subtrees expanded. Split it.`);
    for (const reference of this.#references) this.#report(this.#referenceProblem(reference), reference.from);
  }

  #report(message: string | undefined, task?: TaskSpec): void {
    if (message !== undefined) this.problems.push({ message, task });
  }

  /** Returns whether the task, taken by itself, has anything to run. */
  #visit(spec: TaskSpec, depth: number, isInDisabled: boolean): boolean {
    if (!this.#measure(spec, 1, depth)) return true;
    const { id, disabled } = spec.options;
    if (typeof id === 'string') {
      if (this.#byId.has(id)) this.#report(`The id ${quote(id)} is used twice. Give each task its own.`, spec);
      else this.#byId.set(id, spec);
    }
    isInDisabled ||= disabled === true;
    const firstBelow = this.problems.length;
    const enabledChildren = spec.children.filter((child) => this.#visit(child, depth + 1, isInDisabled)).length;
    const below = this.problems.splice(firstBelow);
    const isEnabled = !disabled && (isLeaf(spec) || spec.kind === 'subtree' || enabledChildren > 0);
    if (isEnabled && !isInDisabled) this.#enabled.add(spec);

    const facts = checkTask(spec, enabledChildren, (message) => this.#report(message, spec));
    if (facts && spec.kind !== 'subtree') this.#visitParams(spec, facts);
    else if (facts && this.problems.length === firstBelow) this.#visitSubtree(spec, depth);
    for (const problem of below) this.problems.push(problem);
    return isEnabled;
  }

  #measure(spec: TaskSpec, size: number, depth: number): boolean {
    if (depth > MAX_DEPTH && this.depth <= MAX_DEPTH) {
      this.#report(`The tree is over ${MAX_DEPTH} levels deep here. Does a part of it contain itself?`, spec);
    }
    this.size += size;
    this.depth = Math.max(this.depth, depth);
    return depth <= MAX_DEPTH;
  }

  #visitParams(spec: TaskSpec, facts: ClassFacts): void {
    for (const [param, field] of facts.params) {
      const value = spec.options[param];
      for (const item of Array.isArray(value) ? value : [value]) {
        if (field.use === 'task')
          this.#references.push({ from: spec, param, id: item, Class: field.value as TaskClass });
        if (isVariable(item)) this.#declare(item, spec);
      }
    }
    for (const key of (spec.taskClass as ClassHooks)[VARIABLES]?.(spec.options) ?? []) this.#declare(key, spec);
  }

  #visitSubtree(spec: TaskSpec, depth: number): void {
    const { definition, bind = [] } = spec.options as unknown as SubtreeOptions;
    const { summary } = definition;
    this.#measure(spec, summary.size, depth + summary.depth);
    const bound = new Set(bind.map(({ key }) => key.name));
    for (const { value } of bind) if (isVariable(value)) this.#declare(value, spec);
    for (const key of summary.variables.values()) if (!bound.has(key.name)) this.#declare(key, spec);
  }

  #declare(key: VariableKey, spec?: TaskSpec): void {
    const earlier = this.variables.get(key.name);
    if (!earlier) this.variables.set(key.name, key);
    else if (earlier.scope !== key.scope) {
      this.#report(`The variable ${quote(key.name)} is both global and the tree's own. Rename one.`, spec);
    }
  }

  #referenceProblem({ from, param, id, Class }: Reference): string | undefined {
    if (typeof id !== 'string') return undefined;
    const target = this.#byId.get(id);
    const start = `${quote(param)} refers to ${quote(id)}`;
    // Each suggestion looks at every id, so only the first few problems get one.
    const hint = target || this.problems.length > 20 ? '' : suggest(id, this.#byId.keys());
    if (!target) return `${start}, but no task has that id.${hint}`;
    const { taskClass } = target;
    if (isTaskClass(taskClass) && taskClass !== Class && !(taskClass.prototype instanceof Class)) {
      return `${start}, which is not a ${Class.meta?.type ?? Class.name}.`;
    }
    return this.#enabled.has(from) && !this.#enabled.has(target)
      ? `${start}, which is disabled. Enable it, or disable both.`
      : undefined;
  }
}
