import type { AnyKeys } from '../blackboard/keys';
import type { VariableKey } from '../blackboard/variable';
import { brand, brandOf } from '../common/brand';
import { unique } from '../common/lists';
import { describe, printable, quote, suggest } from '../common/text';
import { BuildError, type BuildProblem } from './build-error';
import { checkTree, type TreeSpec, type TreeSummary } from './check-tree';
import { flatten, type TaskInfo } from './flatten';
import { DEFAULT_SETTINGS, withSettings, type TreeSettings } from './settings';
import { freezeSpec, type TaskSpec } from './task-spec';

/**
 * An immutable, validated description of a tree. Build it once, and spawn any number of agents from it.
 * `Keys` is the type of a compiled tree file's `variables`, against which `spawn` checks starting values.
 */
export class TreeDefinition<in Agent = unknown, World = unknown, out Keys = AnyKeys> {
  /** For the type checker only: what its tasks need of the agent. */
  declare readonly '~agent': (agent: Agent) => void;
  /** For the type checker only: what they need of the world. As a method, it lets an annotation leave the world out. */
  declare readonly '~world': { needs(world: World): void }['needs'];
  /** For the type checker only: its variables by name. */
  declare readonly '~keys': Keys;
  readonly name: string;
  readonly settings: Readonly<TreeSettings>;
  /** The tasks as they were written. */
  readonly root: TaskSpec;
  /** @internal */
  readonly summary: TreeSummary;
  /** @internal The tree as it was written: only the settings that were given, and the variables that were declared. */
  readonly source: TreeSpec;
  /** Filled in on first use. Babel's loose mode makes private fields into properties, which freezing would lock. */
  readonly #cache: { tasks?: readonly TaskInfo[]; byId?: Map<string, TaskInfo> } = {};

  /** @internal `problems` are those that the caller found already. */
  static from(spec: TreeSpec, problems: readonly BuildProblem[] = [], isStrict?: boolean): TreeDefinition {
    return new TreeDefinition(spec, problems, isStrict);
  }

  private constructor(spec: TreeSpec, problems: readonly BuildProblem[], isStrict?: boolean) {
    const [summary, found] = checkTree(spec, isStrict);
    if (problems.length + found.length > 0)
      throw new BuildError(String(spec.name), [spec.root], [...problems, ...found]);
    this.name = spec.name;
    this.settings = Object.freeze({ ...withSettings(DEFAULT_SETTINGS, spec.settings) });
    this.root = freezeSpec(spec.root);
    this.source = { ...spec, settings: { ...spec.settings }, variables: [...spec.variables], root: this.root };
    this.summary = summary;
    Object.freeze(this);
  }

  /** The variables that params are bound to, and those that were declared. */
  get variables(): readonly VariableKey[] {
    return Array.from(this.summary.variables.values());
  }

  /** Every task in depth-first order, with subtrees expanded and disabled tasks included. */
  get tasks(): readonly TaskInfo[] {
    return (this.#cache.tasks ??= Object.freeze(flatten(this.name, this.root)));
  }

  /** The task with this id, or else the only one with this name. Throws if there is none. */
  task(id: string): TaskInfo {
    const task = (this.#cache.byId ??= new Map(this.tasks.map((task) => [task.id, task]))).get(id);
    const matches = task ? [task] : this.tasks.filter(({ name, spec }) => name === id || spec.options.id === id);
    if (matches.length === 1) return matches[0];
    const start = `${printable(this.name)}: ${matches.length || 'no'} tasks answer to ${quote(String(id))}.`;
    const named = this.tasks.flatMap(({ id, spec }) =>
      spec.options.id === undefined ? (spec.options.name ?? []) : id,
    );
    const known = matches.length > 0 ? matches.map((task) => task.id) : new Set(named);
    throw new RangeError(start + (suggest(String(id), known) || ' Give the task an id.'));
  }

  /** A new definition with the tasks of `branch` as a child of the task `parentId`: at `index`, or else last. */
  insert<Wider extends Agent, Needed>(
    parentId: string,
    branch: TreeDefinition<Wider, Needed>,
    index?: number,
  ): TreeDefinition<Wider, World & Needed> {
    requireDefinition('insert', branch);
    const parent = this.task(parentId);
    const children = [...parent.spec.children];
    index ??= children.length;
    if (!Number.isInteger(index) || index < 0 || index > children.length) {
      throw new RangeError(`${parent.path}: the index must be from 0 to ${children.length}, not ${describe(index)}.`);
    }
    children.splice(index, 0, branch.root);
    return this.#edit(parent, [{ ...parent.spec, children }], branch);
  }

  /** A new definition without that task and all below it. */
  remove(id: string): this {
    return this.#edit(this.task(id), []) as this;
  }

  /** A new definition with the tasks of `branch` in place of that task and all below it. */
  replace<Wider extends Agent, Needed>(
    id: string,
    branch: TreeDefinition<Wider, Needed>,
  ): TreeDefinition<Wider, World & Needed> {
    requireDefinition('replace', branch);
    return this.#edit(this.task(id), [branch.root], branch);
  }

  /** Replaces `task` by `specs`. An edit inside a subtree changes that use of it alone. */
  #edit(task: TaskInfo, specs: readonly TaskSpec[], branch?: AnyDefinition): TreeDefinition {
    const { parent } = task;
    const [root] = specs;
    if (!root && (!parent || parent.kind === 'subtree')) {
      throw new RangeError(`${task.path}: a root cannot be removed. Replace it.`);
    }
    if (!parent) {
      const variables = unique([...this.source.variables, ...(branch?.source.variables ?? [])]);
      return TreeDefinition.from({ ...this.source, variables, root });
    }
    // The file that a subtree came from no longer describes it.
    const { ref, ...spec } = parent.spec;
    if (spec.kind === 'subtree') {
      const { source } = spec.options.definition as TreeDefinition;
      spec.options = { ...spec.options, definition: TreeDefinition.from({ ...source, root }) };
    } else {
      const children = (spec.children = [...spec.children]);
      children.splice(task.place, 1, ...specs);
    }
    return this.#edit(parent, [spec], branch);
  }
}
brand(TreeDefinition, 'definition');

/** A definition for whatever agent and world. */
export type AnyDefinition = TreeDefinition<never>;

/** A definition whose tasks need no more than this agent and this world have. */
export type DefinitionFor<Agent, World, Keys = AnyKeys> = TreeDefinition<Agent> & {
  readonly '~world': (world: World) => void;
} & WithKeys<Keys>;

/** Lets a call infer `Keys`, and refuses nothing: a choice between two compiled trees has the keys of the first. */
export interface WithKeys<Keys> {
  readonly '~keys': Keys | object;
}

/** The definition that a tree runs. It is checked against agents as any other is. */
export interface RunningDefinition<Agent> extends TreeDefinition<Agent> {
  /** For the type checker only. Declared as a method, it lets a `BehaviorTree<Npc>` pass for a `BehaviorTree`. */
  '~agent'(agent: Agent): void;
}

export function requireDefinition(where: string, definition: unknown): void {
  if (brandOf(definition) === 'definition') return;
  throw new TypeError(`${where} takes a TreeDefinition, not ${describe(definition)}. Did you call .build()?`);
}
