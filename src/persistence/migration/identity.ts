// What a task is known by, in a snapshot and over a swap. No class name is part of it, since minifiers change those.
import { isVariable } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { cached } from '../../runtime/common/cached';
import { hasClass } from '../../runtime/common/makers';
import { isObject, isPlainObject } from '../../runtime/common/plain-data';
import { contentsOf } from '../../runtime/common/reach';
import { pathStep } from '../../runtime/common/text';
import type { TaskInfo } from '../../runtime/definition/flatten';
import { typeOf } from '../../runtime/definition/task-class';
import type { Node } from '../../runtime/engine/program/node';
import type { Program } from '../../runtime/engine/program/program';
import type { Runner } from '../../runtime/engine/state/runner';
import { mixText } from '../values/mix';

/** Snapshots store these keys. */
export interface Identity {
  /** The parent's index in the tree's list, which is in depth-first order. The root has -1. */
  readonly parent: number;
  readonly type: string;
  /** Its `id` option. */
  readonly id?: string;
  /** Its name, unless that is only the default for its class. */
  readonly name?: string;
  /** A hash of its options, to tell whether it has been tuned. Snapshots before version 3 have none. */
  readonly options?: number;
}

const known = new WeakMap<Program, readonly Identity[]>();

/** A class without a type has the type `''`. */
export function identitiesOf(program: Program): readonly Identity[] {
  let identities = known.get(program);
  if (identities) return identities;
  identities = program.nodes.map(identityOf);
  // A class may yet be given a type by a registry.
  if (identities.every(({ type }) => type !== '')) known.set(program, identities);
  return identities;
}

let classCount = 0;
const numberOf = /* @__PURE__ */ cached<object, number>(() => classCount++);

/** For what is never stored: there, a class without a type can go by its own name. One with neither is only like itself. */
export function withClassNames(program: Program): Identity[] {
  return identitiesOf(program).map((identity, index) => {
    const { taskClass } = program.nodes[index].info.spec;
    return { ...identity, type: identity.type || `class ${taskClass.name || numberOf(taskClass)}` };
  });
}

function identityOf({ info, parent, facts }: Node): Identity {
  const { taskClass, options } = info.spec;
  const { id, name, comment, ...given } = options;
  const ownName = ownNameOf(info);
  const values = Array.from(facts.params, ([key, { value, use }]) =>
    use === 'task' ? given[key] : (given[key] ?? value),
  );
  return {
    parent: parent?.index ?? -1,
    type: typeOf(taskClass) ?? '',
    ...(id !== undefined && { id }),
    ...(ownName !== undefined && { name: ownName }),
    options: mixText(0, textOf([values, given.abort, given.negate, given.instant, given.priority], 5)),
  };
}

function ownNameOf({ spec, name }: TaskInfo): string | undefined {
  const isNamed = spec.options.name !== undefined || spec.kind === 'subtree';
  return isNamed && name !== typeOf(spec.taskClass) ? name : undefined;
}

/** A text that differs if plain data does, down to some depth. A variable counts with its initial value. */
export function textOf(value: unknown, depth: number): string {
  if (Object(value) !== value) return typeof value === 'string' ? `"${value}"` : String(value);
  if (isVariable(value)) return `${value.name}:${textOf(value.initial, depth - 1)}`;
  const isData = depth > 0 && isObject(value) && !hasClass(value) && (isPlainObject(value) || !brandOf(value));
  return isData ? `{${contentsOf(value).map((item) => textOf(item, depth - 1))}}` : '{}';
}

/** A task's path, with its type where `TaskInfo.path` has the name of its class. */
export function stablePathOf(task: TaskInfo): string {
  const step = pathStep(ownNameOf(task) ?? typeOf(task.spec.taskClass) ?? task.kind);
  return `${task.parent ? stablePathOf(task.parent) : pathStep(task.scope.treeName)} > ${step}`;
}

/** The same for the path in an error, which may lead on into a dynamic subtree. */
export function stablePath({ program, embedded }: Runner, path: string): string {
  const at = program.nodes.filter(({ info }) => path === info.path || path.startsWith(`${info.path} > `)).at(-1);
  if (!at) return path;
  const rest = path.slice(at.info.path.length + ' > '.length);
  const inner = Array.from(embedded?.values() ?? []).find((each) =>
    rest.startsWith(pathStep(each.program.definition.name)),
  );
  return stablePathOf(at.info) + (rest && ` > ${inner ? stablePath(inner, rest) : rest}`);
}

/** The path of a task of a saved tree. */
export function savedPathOf(treeName: string, tasks: readonly Identity[], index: number): string {
  if (index < 0) return pathStep(treeName);
  const { parent, type, id, name } = tasks[index];
  return `${savedPathOf(treeName, tasks, parent)} > ${pathStep(name ?? id ?? type)}`;
}

/** For each task, the indexes of its children. */
export function childrenIn(tasks: readonly Identity[]): number[][] {
  const children = tasks.map((): number[] => []);
  tasks.forEach(({ parent }, index) => children[parent]?.push(index));
  return children;
}
