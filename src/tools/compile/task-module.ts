// The module of the user's classes and functions, as `--tasks` and the Vite plugin take it.
import { ownMeta } from '../../data/files/registry-entries';
import { TaskRegistry } from '../../data/files/task-registry';
import { brandOf } from '../../runtime/common/brand';
import { describe, messageOf, quote } from '../../runtime/common/text';
import { builtInTypeOf, isTaskClass, type TaskClass } from '../../runtime/definition/task-class';
import { referAcrossCopies } from './other-copy';

export interface TaskModule {
  readonly registry: TaskRegistry;
  /** How a compiled module reaches a class or function: by a named export, or else by this name in the exported registry. */
  accessOf(
    value: unknown,
  ): { readonly export: string } | { readonly registryExport: string; readonly name: string } | undefined;
}

/**
 * `exports` are those of the user's module: a registry (default or `registry`), named classes and functions, or both.
 * If there is a registry, it alone says what a tree may use, since a game that loads its trees has nothing else.
 */
export function readTaskModule(exports: Record<string, unknown>): TaskModule {
  const named = Object.entries(exports).filter(([name, value]) => name !== 'default' && isUsable(value));
  const registryExport = ['default', 'registry'].find((name) => isRegistry(exports[name]));
  if (registryExport === undefined && named.length === 0) throw new TypeError(noTasksProblem(exports));
  const registry = registryExport === undefined ? registryOf(named) : (exports[registryExport] as TaskRegistry);
  return {
    registry,
    accessOf(value) {
      const name = registry.nameOf(value as TaskClass);
      if (name === undefined || (isTaskClass(value) && registry.task(name)?.builtIn)) return undefined;
      const exported = named.find(([, each]) => each === value);
      if (exported) return { export: exported[0] };
      return registryExport === undefined ? undefined : { registryExport, name };
    },
  };
}

/** It may be of another copy of the library. */
function isRegistry(value: unknown): value is TaskRegistry {
  const { nameOf, tasks } = (value ?? {}) as Partial<TaskRegistry>;
  return typeof nameOf === 'function' && Array.isArray(tasks);
}

/** Whether it is a task class with a type of its own, which an abstract base class lacks, or a plain function. */
function isUsable(value: unknown): boolean {
  if (isTaskClass(value)) return typeof ownMeta(value)?.type === 'string';
  // A computed value is a function with a brand.
  return typeof value === 'function' && brandOf(value) === undefined && !isClass(value);
}

/** Of all functions, only a class has a `prototype` that cannot be replaced. */
function isClass(value: object): boolean {
  return Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
}

function registryOf(named: readonly [name: string, value: unknown][]): TaskRegistry {
  const registry = new TaskRegistry();
  for (const [name, value] of named) {
    if (!isTaskClass(value)) {
      registry.add(name, value as () => unknown);
      continue;
    }
    const type = value.meta!.type!;
    const earlier = registry.task(type);
    if (earlier && builtInTypeOf(value) === type) continue;
    const rival = earlier && !earlier.builtIn && named.find(([, each]) => each !== value && each === earlier.taskClass);
    if (rival) {
      throw new TypeError(
        `The exports ${quote(rival[0])} and ${quote(name)} both have the type ${quote(type)}. Change the meta.type of one.`,
      );
    }
    try {
      registry.add(value);
    } catch (error) {
      const reason = messageOf(error).replace('TaskRegistry.add: ', '');
      throw new TypeError(`The export ${quote(name)} cannot be used as a task: ${reason}`, { cause: error });
    }
  }
  referAcrossCopies(registry);
  return registry;
}

function noTasksProblem(exports: Record<string, unknown>): string {
  const untyped = Object.keys(exports).find((name) => name !== 'default' && isTaskClass(exports[name]));
  if (untyped !== undefined) {
    return `The module exports no tasks: the class ${quote(untyped)} needs a static meta = { type } of its own.`;
  }
  const given = exports.registry ?? exports.default;
  const what = given === undefined ? 'no registry and no tasks' : `${describe(given)}, not a TaskRegistry`;
  return `The module exports ${what}. Export each class and function by name, or end it with "export default new TaskRegistry().add(…)".`;
}
