// Makes a copy of a definition in which scripts stand in for some of its tasks.
import { isRecord } from '../runtime/common/plain-data';
import { describe } from '../runtime/common/text';
import type { TaskInfo } from '../runtime/definition/flatten';
import type { TaskSpec } from '../runtime/definition/task-spec';
import { TreeDefinition, type AnyDefinition } from '../runtime/definition/tree-definition';
import { mutedClass } from './muted-class';
import { tasksMatching, type TaskPattern } from './pattern';
import { scriptProblem, type ChildScript } from './script';
import { standInFor } from './stand-in';

/** Scripts by the id, name or type of the tasks that they replace, or pairs of a pattern and a script. */
export type Replacements<Agent> =
  Readonly<Record<string, ChildScript<Agent>>> | Iterable<readonly [TaskPattern, ChildScript<Agent>]>;

export interface Replaced<Agent> {
  readonly definition: TreeDefinition<Agent>;
  /** For each of its tasks, by index, the task of the original that it is or stands for. */
  readonly originals: readonly TaskInfo[];
  /** Those of its tasks that lie below a stand-in only to give it their score. */
  readonly dormant: ReadonlySet<TaskInfo>;
}

const WHERE = 'testTree\'s "replace"';

export function replaceTasks<Agent>(
  original: TreeDefinition<Agent>,
  replacements: Replacements<Agent> | undefined,
): Replaced<Agent> {
  if (replacements === undefined) return { definition: original, originals: original.tasks, dormant: new Set() };
  const scripts = scriptsOf(original, replacements);
  const originals: TaskInfo[] = [];
  const dormantIndexes: number[] = [];

  function copy(task: TaskInfo, isDormant: boolean): TaskSpec {
    if (isDormant) dormantIndexes.push(originals.length);
    originals.push(task);
    const standIn = !isDormant && scripts.has(task) ? standInFor(task, scripts.get(task)!) : undefined;
    const spec = isDormant
      ? { ...task.spec, taskClass: mutedClass(task.spec.taskClass) }
      : (standIn?.spec ?? task.spec);
    const below = standIn?.children === 'dropped' ? [] : task.children;
    const children = below.map((child) => copy(child, isDormant || standIn?.children === 'dormant'));
    if (spec.kind !== 'subtree') return { ...spec, children };
    const definition = derive(spec.options.definition as TreeDefinition, children[0]);
    return { ...spec, options: { ...spec.options, definition }, children: [] };
  }
  const definition = derive(original, copy(original.tasks[0], false));
  return { definition, originals, dormant: new Set(dormantIndexes.map((index) => definition.tasks[index])) };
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
