import type { VariableKey } from '../blackboard/variable';
import { brand } from '../common/brand';
import { printable, quote, suggest } from '../common/text';
import { BuildError, type BuildProblem } from './build-error';
import { TreeCheck, type TreeSpec, type TreeSummary } from './check-tree';
import { flatten, type TaskInfo } from './flatten';
import { DEFAULT_SETTINGS, withSettings, type TreeSettings } from './settings';
import { freezeSpec, type TaskSpec } from './task-spec';

/** An immutable, validated description of a tree. Build it once, and spawn any number of agents from it. */
export class TreeDefinition<in Agent = unknown> {
  /** For the type checker only. */
  declare readonly '~accepts': (agent: Agent) => void;
  readonly name: string;
  readonly settings: Readonly<TreeSettings>;
  /** The tasks as they were written. */
  readonly root: TaskSpec;
  /** @internal */
  readonly summary: TreeSummary;
  /** @internal The tree as it was written: only the settings that were given, and the variables that were declared. */
  readonly source: TreeSpec;
  #tasks: readonly TaskInfo[] | undefined;
  #byId: Map<string, TaskInfo> | undefined;

  /** @internal `problems` are those that the caller found already. */
  constructor(spec: TreeSpec, problems: readonly BuildProblem[] = []) {
    const { variables, size, depth, problems: found } = new TreeCheck(spec);
    if (problems.length + found.length > 0)
      throw new BuildError(String(spec.name), [spec.root], [...problems, ...found]);
    this.name = spec.name;
    this.settings = Object.freeze(withSettings(DEFAULT_SETTINGS, spec.settings));
    this.root = freezeSpec(spec.root);
    this.source = { ...spec, settings: { ...spec.settings }, variables: [...spec.variables], root: this.root };
    this.summary = { variables, size, depth };
    Object.freeze(this);
  }

  /** The variables that params are bound to, and those that were declared. */
  get variables(): readonly VariableKey[] {
    return [...this.summary.variables.values()];
  }

  /** Every task in depth-first order, with subtrees expanded and disabled tasks included. */
  get tasks(): readonly TaskInfo[] {
    return (this.#tasks ??= Object.freeze(flatten(this.name, this.root)));
  }

  /** The task with this id, or else the only one with this name. Throws if there is none. */
  task(id: string): TaskInfo {
    const task = (this.#byId ??= new Map(this.tasks.map((task) => [task.id, task]))).get(id);
    const matches = task ? [task] : this.tasks.filter(({ name, spec }) => name === id || spec.options.id === id);
    if (matches.length === 1) return matches[0];
    const start = `${printable(this.name)}: ${matches.length || 'no'} tasks answer to ${quote(String(id))}.`;
    const known = matches.length > 0 ? matches : this.tasks.filter(({ spec }) => spec.options.id !== undefined);
    throw new RangeError(
      start +
        (suggest(
          String(id),
          known.map((task) => task.id),
        ) || ' Give the task an id.'),
    );
  }
}
brand(TreeDefinition, 'definition');
