// What saves, swaps and checkpoints need to know of a program. It is worked out once.
import type { Blackboard } from '../../runtime/blackboard/blackboard';
import type { ScopedBlackboard } from '../../runtime/blackboard/scoped-blackboard';
import type { VariableKey } from '../../runtime/blackboard/variable';
import { cached } from '../../runtime/common/cached';
import { sortByName, unique } from '../../runtime/common/lists';
import { hasClass, NOTES } from '../../runtime/common/makers';
import { reachOf, type Reach } from '../../runtime/common/reach';
import { aliasesOf } from '../../runtime/definition/flatten';
import { ARRIVE, HOLDINGS } from '../../runtime/definition/private-hooks';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import type { Runner } from '../../runtime/engine/state/runner';

export type Keys = ReadonlyMap<string, VariableKey>;

/** What definitions say of their variables. */
export interface Declared {
  /** With those that hold the constants which are bound to subtrees, static or dynamic. */
  readonly keys: Keys;
  /** The variables that are marked `entity`, by their own key or by one that a subtree binds to them. */
  readonly entityNames: readonly string[];
}

export interface Summary extends Declared {
  /** The nodes whose tasks hold something of the game. */
  readonly holders: readonly Node[];
  /** The nodes whose tasks want to hear of a load or a swap. */
  readonly arriving: readonly Node[];
  /** The variables that are bound to params, sorted by name. */
  readonly bound: readonly [name: string, slot: number][];
}

export const summaryOf: (program: Program) => Summary = /* @__PURE__ */ cached(summarize);

function summarize({ definition, nodes, instanced, bound }: Program): Summary {
  const standIns = unique(nodes.map(({ aliases }) => aliases));
  for (const { facts, info } of nodes) {
    const { bind } = info.spec.options;
    if (facts.embedsTree && Array.isArray(bind)) standIns.push(aliasesOf(bind, `${info.id}/`, info.scope.aliases));
  }
  const all = definition.variables.concat(standIns.flatMap((aliases) => Array.from(aliases?.values() ?? [])));
  const nodesWith = (hook: symbol): Node[] => instanced.filter(({ info }) => hook in info.spec.taskClass.prototype);
  constantsOf(definition);
  return {
    ...declaredBy(all),
    holders: nodesWith(HOLDINGS),
    arriving: nodesWith(ARRIVE),
    bound: sortByName(bound.map(({ key, slot }): [string, number] => [key.name, slot])),
  };
}

/** The first key of a name counts. */
export function declaredBy(all: readonly VariableKey[], marked: readonly string[] = []): Declared {
  const keys = new Map<string, VariableKey>();
  for (const key of all) if (!keys.has(key.name)) keys.set(key.name, key);
  return { keys, entityNames: unique(all.flatMap(({ name, entity }) => (entity ? name : [])).concat(marked)) };
}

/** The objects in the options of a definition's tasks. A path begins with the task's index. Instances among them are noted as shared. */
export const constantsOf: (definition: AnyDefinition) => Reach = /* @__PURE__ */ cached((definition) => {
  // Each task has a few options.
  const reach = reachOf(optionsOf(definition), 9 * definition.tasks.length);
  for (const object of reach.keys()) if (hasClass(object)) NOTES.makers.set(object, 'shared');
  return reach;
});

export const optionsOf: (definition: AnyDefinition) => object = /* @__PURE__ */ cached(({ tasks }: AnyDefinition) =>
  tasks.map(({ spec }) => spec.options),
);

/** What several programs declare: in all, as a squad may share any of it, and as global. */
export function declaredIn(programs: readonly Program[]): [all: Declared, globals: Declared] {
  const summaries = unique(programs).map(summaryOf);
  const marked = summaries.flatMap(({ entityNames }) => entityNames);
  const all = summaries.flatMap(({ keys }) => Array.from(keys.values()));
  const globals = all.filter(({ scope }) => scope === 'global');
  return [declaredBy(all, marked), declaredBy(globals, marked)];
}

/** The keys of a tree and of its dynamic subtrees, by the names that they have in the outermost tree. */
export function keysOf(runner: Runner): Keys {
  const own = summaryOf(runner.program).keys;
  if (!runner.embedded?.size) return own;
  const keys = new Map(own);
  runner.embedded.forEach((inner) =>
    keysOf(inner).forEach((key) => {
      const outer = outerKeyOf(inner.context!.blackboard, key);
      if (!keys.has(outer.name)) keys.set(outer.name, outer);
    }),
  );
  return keys;
}

function outerKeyOf(board: Blackboard, key: VariableKey): VariableKey {
  const { aliases, outer } = board as Partial<ScopedBlackboard>;
  return outer ? outerKeyOf(outer, aliases!.get(key.name) ?? key) : key;
}
