import { STAND_IN, type Binding } from '../blackboard/binding';
import type { Aliases } from '../blackboard/scoped-blackboard';
import { unproxied } from '../common/brand';
import { countUp } from '../common/lists';
import { pathStep } from '../common/text';
import type { SubtreeOptions } from './check-tree';
import { isLeaf, nameOfSpec, type TaskKind, type TaskSpec } from './task-spec';

/** One task of a definition, with subtrees expanded. */
export interface TaskInfo {
  /**
   * The `id` option, or else `#` and the task's index. Inside a subtree, the `id` option comes after
   * the subtree task's own id (or else its name) and a slash.
   */
  readonly id: string;
  readonly name: string;
  readonly kind: TaskKind;
  /** The tree's name, then each task down to this one: `Sentry > Fight > Chase`. */
  readonly path: string;
  /** The place in depth-first order, disabled tasks included. */
  readonly index: number;
  readonly parent: TaskInfo | null;
  /** Its index among its parent's children, disabled ones included. */
  readonly place: number;
  readonly children: readonly TaskInfo[];
  /** False if the task is disabled, is below one that is, or has no enabled child. */
  readonly enabled: boolean;
  readonly spec: TaskSpec;
  /** @internal */
  readonly scope: Scope;
}

/** The tasks that one definition brings to a tree: the tree's own, or those of one use of a subtree. */
export interface Scope {
  readonly treeName: string;
  readonly prefix: string;
  /** By their `id` option. */
  readonly tasks: Map<string, TaskInfo>;
  readonly aliases: Aliases | null;
}

class FlatTask implements TaskInfo {
  id = '';
  enabled = true;
  children: TaskInfo[] = [];
  readonly name: string;
  readonly kind: TaskKind;
  readonly place: number;

  constructor(
    readonly spec: TaskSpec,
    readonly index: number,
    readonly parent: FlatTask | null,
    readonly scope: Scope,
  ) {
    this.name = nameOfSpec(spec);
    this.kind = spec.kind;
    this.place = parent ? parent.children.push(this) - 1 : 0;
  }

  get path(): string {
    return `${this.parent?.path ?? pathStep(this.scope.treeName)} > ${pathStep(this.name)}`;
  }
}
unproxied(FlatTask.prototype);

/** Lists the tasks of a checked tree in depth-first order. */
export function flatten(treeName: string, root: TaskSpec): TaskInfo[] {
  const tasks: FlatTask[] = [];
  const ids = new Map<string, number>();
  const prefixes = new Map<string, number>();

  function add(spec: TaskSpec, parent: FlatTask | null, scope: Scope, isInDisabled: boolean): void {
    const task = new FlatTask(spec, tasks.length, parent, scope);
    const { id, disabled = false } = spec.options;
    tasks.push(task);
    if (id !== undefined) scope.tasks.set(id, task);
    if (id !== undefined && scope.prefix === '') task.id = takeName(ids, id);
    isInDisabled ||= disabled;
    if (spec.kind === 'subtree') {
      const { definition, bind = [] } = spec.options as unknown as SubtreeOptions;
      const prefix = `${takeName(prefixes, scope.prefix + (id ?? task.name))}/`;
      const aliases = bind.length > 0 ? aliasesOf(bind, prefix, scope.aliases) : scope.aliases;
      add(definition.root, task, { treeName, prefix, tasks: new Map(), aliases }, isInDisabled);
    } else {
      for (const child of spec.children) add(child, task, scope, isInDisabled);
    }
    task.enabled = !isInDisabled && (isLeaf(spec) || task.children.some((child) => child.enabled));
  }

  add(root, null, { treeName, prefix: '', tasks: new Map(), aliases: null }, false);
  // The tree's own ids were taken first, so a made-up one never displaces them.
  for (const task of tasks) {
    const { id } = task.spec.options;
    if (id === undefined) task.id = takeName(ids, `#${task.index}`);
    else if (task.scope.prefix !== '') task.id = takeName(ids, task.scope.prefix + id);
  }
  return tasks;
}

/** The aliases inside a subtree: those around it, and those of its own bindings. */
export function aliasesOf(bind: readonly Binding[], prefix: string, outer: Aliases | null): Aliases {
  const aliases = new Map(outer);
  for (const binding of bind) aliases.set(binding.key.name, binding[STAND_IN](prefix, outer));
  return aliases;
}

/** Hands out `name`, then `name#2`, `name#3` and so on. */
function takeName(uses: Map<string, number>, name: string): string {
  const count = countUp(uses, name);
  return count === 1 ? name : takeName(uses, `${name}#${count}`);
}
