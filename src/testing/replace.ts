// Makes a copy of a definition in which scripts stand in for some of its tasks.
import { FunctionService } from '../runtime/catalogue/decorators/function-service';
import { FunctionAction, FunctionConditional } from '../runtime/catalogue/function-leaves';
import { isRecord } from '../runtime/common/plain-data';
import { describe } from '../runtime/common/text';
import type { TaskInfo } from '../runtime/definition/flatten';
import { builtInTypeOf, factsOf } from '../runtime/definition/task-class';
import { isNegated, type TaskSpec } from '../runtime/definition/task-spec';
import { TreeDefinition, type AnyDefinition } from '../runtime/definition/tree-definition';
import { tasksMatching, type TaskPattern } from './pattern';
import { play, scriptProblem, type ChildScript } from './script';

/** Scripts by the id, name or type of the tasks that they replace, or pairs of a pattern and a script. */
export type Replacements<Agent> =
  Readonly<Record<string, ChildScript<Agent>>> | Iterable<readonly [TaskPattern, ChildScript<Agent>]>;

export interface Replaced<Agent> {
  readonly definition: TreeDefinition<Agent>;
  /** For each of its tasks, by index, the task of the original that it is or stands for. */
  readonly originals: readonly TaskInfo[];
}

const WHERE = 'testTree\'s "replace"';

export function replaceTasks<Agent>(
  original: TreeDefinition<Agent>,
  replacements: Replacements<Agent> | undefined,
): Replaced<Agent> {
  if (replacements === undefined) return { definition: original, originals: original.tasks };
  const scripts = scriptsOf(original, replacements);
  const originals: TaskInfo[] = [];

  function copy(task: TaskInfo): TaskSpec {
    originals.push(task);
    const { spec, children } = task;
    if (scripts.has(task)) return standIn(task, scripts.get(task)!, () => children.map(copy));
    if (spec.kind !== 'subtree') return { ...spec, children: children.map(copy) };
    const definition = derive(spec.options.definition as TreeDefinition, copy(children[0]));
    return { ...spec, options: { ...spec.options, definition } };
  }
  return { definition: derive(original, copy(original.tasks[0])), originals };
}

/** The variables of the replaced tasks stay, for the scripts and the other tasks to use. */
function derive({ source, variables }: AnyDefinition, root: TaskSpec): TreeDefinition {
  return TreeDefinition.from({ ...source, variables, root });
}

/** Where several patterns match one task, the last counts. */
function scriptsOf<Agent>(
  definition: AnyDefinition,
  replacements: Replacements<Agent>,
): Map<TaskInfo, ChildScript<Agent>> {
  if (!isRecord(replacements) && !Array.isArray(replacements)) {
    throw new TypeError(`${WHERE} must be an object, or a list of [pattern, script], not ${describe(replacements)}.`);
  }
  const pairs: (readonly [TaskPattern, ChildScript<Agent>])[] =
    Symbol.iterator in replacements ? Array.from(replacements) : Object.entries(replacements);
  const scripts = new Map<TaskInfo, ChildScript<Agent>>();
  for (const [pattern, script] of pairs) {
    for (const task of tasksMatching(WHERE, definition, pattern)) {
      const problem = scriptProblem(script);
      if (problem) throw new TypeError(`${WHERE}: the script for ${task.path} ${problem}.`);
      scripts.set(task, script);
    }
  }
  return scripts;
}

/** A conditional, a guard and a service stay what they are, so that aborts and their children still work. Anything else becomes an action. */
function standIn<Agent>(
  { spec, name, enabled }: TaskInfo,
  script: ChildScript<Agent>,
  children: () => TaskSpec[],
): TaskSpec {
  const { kind, taskClass } = spec;
  const { id, comment, instant, priority, abort, interval, deviation } = spec.options;
  const options = { name, id, comment, instant, priority, disabled: !enabled || undefined, run: play(script) };
  if (kind === 'conditional') return { kind, taskClass: FunctionConditional, options, children: [] };
  if (kind === 'guard') {
    const guardOptions = { ...options, abort, negate: isNegated(spec) || undefined };
    return { kind, taskClass: FunctionConditional, options: guardOptions, children: children() };
  }
  const { overrides, params } = factsOf(taskClass);
  if (kind === 'decorator' && builtInTypeOf(taskClass) && params.has('run')) {
    return { ...spec, options: { ...spec.options, run: options.run }, children: children() };
  }
  if (overrides.onService) {
    return { kind, taskClass: FunctionService, options: { ...options, interval, deviation }, children: children() };
  }
  return { kind: 'action', taskClass: FunctionAction, options, children: [] };
}
