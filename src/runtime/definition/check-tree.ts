import type { Binding } from '../blackboard/binding';
import { isComputed } from '../blackboard/computed';
import { isKey, type VariableKey } from '../blackboard/variable';
import { describe, quote, suggest } from '../common/text';
import type { BuildProblem } from './build-error';
import { checkTask } from './check-task';
import { MISTAKE, VARIABLES, type ClassHooks } from './private-hooks';
import { settingProblem, type TreeSettings } from './settings';
import { isOrExtends, isTaskClass, type ClassFacts, type TaskClass } from './task-class';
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
type Reference = readonly [from: TaskSpec, param: string, id: string, Class: TaskClass];

/**
 * Checks a tree. One that is too large is refused without a look at the rest of its tasks, or at their parents' options.
 * A tree from a builder `isStrict`: it is also refused for the mistakes with which a stored file has to open.
 */
export function checkTree(tree: TreeSpec, isStrict?: boolean): [summary: TreeSummary, problems: BuildProblem[]] {
  const problems: BuildProblem[] = [];
  const variables = new Map<string, VariableKey>();
  const ofSubtrees = new Set<VariableKey>();
  const byId = new Map<string, TaskSpec>();
  const enabled = new Set<TaskSpec>();
  const references: Reference[] = [];
  let size = 0;
  let deepest = 0;

  function report(message: string | undefined, task?: TaskSpec): void {
    if (message !== undefined) problems.push({ message, task });
  }

  /** Returns whether the task, taken by itself, has anything to run. */
  function visit(spec: TaskSpec, depth: number, isInDisabled?: boolean): boolean {
    measure(spec, 1, depth);
    if (depth > MAX_DEPTH || size > MAX_TASKS) return true;
    const { id, disabled } = spec.options;
    if (typeof id === 'string') {
      if (byId.has(id)) report(`The id ${quote(id)} is used twice. Rename one.`, spec);
      else byId.set(id, spec);
    }
    isInDisabled ||= disabled === true;
    const firstBelow = problems.length;
    const enabledChildren = spec.children.filter((child) => visit(child, depth + 1, isInDisabled)).length;
    if (size > MAX_TASKS) return true;
    const below = problems.splice(firstBelow);
    const isSubtree = spec.kind === 'subtree';
    const isEnabled = !disabled && (isLeaf(spec) || isSubtree || enabledChildren > 0);
    if (isEnabled && !isInDisabled) enabled.add(spec);

    const facts = checkTask(spec, enabledChildren, (message) => report(message, spec));
    const isSound = facts && problems.length === firstBelow;
    if (isSound && isStrict) report((spec.taskClass as ClassHooks)[MISTAKE]?.(spec.options), spec);
    if (facts && !isSubtree) visitParams(spec, facts);
    else if (isSound) visitSubtree(spec, depth);
    for (const problem of below) problems.push(problem);
    return isEnabled;
  }

  function measure(spec: TaskSpec, tasks: number, depth: number): void {
    if (depth > MAX_DEPTH && deepest <= MAX_DEPTH) {
      report(`The tree is over ${MAX_DEPTH} levels deep here. Does it contain itself?`, spec);
    }
    size += tasks;
    deepest = Math.max(deepest, depth);
  }

  function visitParams(spec: TaskSpec, { params }: ClassFacts): void {
    for (const [param, { use, value }] of params) {
      for (const item of [spec.options[param]].flat()) {
        if (use === 'task' && typeof item === 'string') references.push([spec, param, item, value as TaskClass]);
        declare(item, spec);
      }
    }
    for (const key of (spec.taskClass as ClassHooks)[VARIABLES]?.(spec.options) ?? []) declare(key, spec);
  }

  function visitSubtree(spec: TaskSpec, depth: number): void {
    const { definition, bind = [] } = spec.options as unknown as SubtreeOptions;
    const { summary } = definition;
    measure(spec, summary.size, depth + summary.depth);
    const bound = new Set(bind.map(({ key }) => key.name));
    for (const { value } of bind) declare(value, spec);
    for (const key of summary.variables.values()) {
      if (bound.has(key.name)) continue;
      ofSubtrees.add(key);
      declare(key, spec);
    }
  }

  /** Does nothing for a constant. */
  function declare(key: unknown, spec?: TaskSpec): void {
    if (isComputed(key)) for (const read of key.reads) declare(read, spec);
    if (!isKey(key)) return;
    const earlier = variables.get(key.name);
    if (!earlier) variables.set(key.name, key);
    else if (earlier.scope !== key.scope) {
      report(`The variable ${quote(key.name)} is both global and the tree's own. Rename one.`, spec);
    } else if (isStrict && clashes(earlier, key)) {
      report(
        `The variable ${quote(key.name)} starts at both ${describe(earlier.initial)} and ${describe(key.initial)}. Rename one, bind it, or declare it here.`,
        spec,
      );
    }
  }

  /** A tree that declares a variable has chosen its value for all its subtrees. Objects are left to `findWarnings`. */
  function clashes(earlier: VariableKey, key: VariableKey): boolean {
    const [first, second] = [earlier.initial, key.initial];
    return (
      second !== undefined &&
      Object(first) !== first &&
      Object(second) !== second &&
      !Object.is(first, second) &&
      (ofSubtrees.has(earlier) || ofSubtrees.has(key)) &&
      !tree.variables.includes(earlier)
    );
  }

  function checkReference([from, param, id, Class]: Reference): void {
    const target = byId.get(id);
    const taskClass = target?.taskClass;
    const complain = (end: string): void => report(`${quote(param)} refers to ${quote(id)}, ${end}`, from);
    // Each suggestion looks at every id, so only the first few problems get one.
    if (!target) complain(`but no task has that id.${problems.length > 20 ? '' : suggest(id, byId.keys())}`);
    else if (isTaskClass(taskClass) && !isOrExtends(taskClass, Class)) {
      complain(`which is not a ${Class.meta?.type ?? Class.name}.`);
    } else if (enabled.has(from) && !enabled.has(target)) complain('which is disabled. Enable it.');
  }

  const { name, root } = tree;
  if (typeof name !== 'string') report(`A tree needs a name, not ${describe(name)}.`);
  for (const [setting, value] of Object.entries(tree.settings)) report(settingProblem(setting, value));
  for (const key of tree.variables) {
    if (!isKey(key)) report(`Only keys made by variable() can be declared, not ${describe(key)}.`);
    declare(key);
  }
  if (!visit(root, 1) && problems.length === 0) {
    report('Every task is disabled. Enable one.', root);
  }
  if (size > MAX_TASKS) report(`It has over ${MAX_TASKS} tasks, with its subtrees. Split it.`);
  else references.forEach(checkReference);
  return [{ variables, size, depth: deepest }, problems];
}
