// Where a module gets each class and function from.
import * as core from '../../core';
import { Do, FunctionAction, FunctionConditional } from '../../runtime/catalogue/function-leaves';
import { builtInTypeOf, isTaskClass, type TaskClass } from '../../runtime/definition/task-class';
import type { AnyFunction } from '../../data/files/registry-entries';
import * as spatial from '../../spatial';
import type { CompileOptions } from './options';
import { call, lines, list, literal, memberOf, type Names } from './syntax';

const ENTRIES = {
  'ticktree/core': core,
  'ticktree/spatial': spatial,
  'ticktree/compiled': { Do, FunctionAction, FunctionConditional },
};

/** By type, since the game's registry may come from another copy of the library. */
const BUILT_INS = new Map(
  Object.entries(ENTRIES).flatMap(([entry, exported]) =>
    Object.entries<unknown>(exported).flatMap(([name, value]) => {
      const type = isTaskClass(value) ? builtInTypeOf(value) : undefined;
      return type === undefined ? [] : [[type, { entry, name }] as const];
    }),
  ),
);

export const BUILT_IN_NAMES: readonly string[] = Array.from(BUILT_INS.values(), ({ name }) => name);

/** Collects the imports of one module. */
export class TaskImports {
  private readonly named = new Map([
    ['ticktree/core', new Set<string>()],
    ['ticktree/spatial', new Set<string>()],
  ]);
  private readonly own = new Map<unknown, { readonly name: string; readonly code: string }>();

  constructor(
    private readonly names: Names,
    private readonly tasks: CompileOptions['tasks'],
  ) {}

  /** Imports one of the names of `ticktree/core`. */
  ofCore(name: 'bind' | 'event' | 'variable'): string {
    this.named.get('ticktree/core')!.add(name);
    return name;
  }

  /** The code for a class that a public entry has. */
  builtIn(Class: TaskClass): string | undefined {
    const found = BUILT_INS.get(builtInTypeOf(Class) ?? '');
    if (!found) return undefined;
    return this.named.get(found.entry)?.add(found.name) ? found.name : `$.${found.name}`;
  }

  /** The name that one of the game's classes or functions has in the result of `ownTasks()`. */
  ownName(value: TaskClass | AnyFunction): string | undefined {
    const known = this.own.get(value);
    if (known || !this.tasks) return known?.name;
    const { module } = this.tasks;
    const access = module.accessOf(value);
    const inFiles = module.registry.nameOf(value);
    const isClass = isTaskClass(value);
    if (!access || inFiles === undefined || (isClass && module.registry.task(inFiles)?.builtIn)) return undefined;
    const name = this.names.take(inFiles, isClass);
    const sort = literal(isClass ? 'task' : 'function');
    const code =
      'export' in access
        ? call('$.own', memberOf('tasks', access.export), literal(inFiles))
        : call('$.registered', memberOf('tasks', access.registryExport), sort, literal(access.name));
    this.own.set(value, { name, code });
    return name;
  }

  imports(): string[] {
    const named = Array.from(this.named)
      .filter(([, names]) => names.size > 0)
      .map(([entry, names]) => `${list('import {', Array.from(names).sort(), '}')} from '${entry}';`);
    // Whole modules are imported, so that a missing name gets a message of ours. Bundlers still drop what is not used.
    const tasks = this.own.size > 0 ? [`import * as tasks from ${literal(this.tasks!.specifier)};`] : [];
    return ["import * as $ from 'ticktree/compiled';", ...named, ...tasks];
  }

  /** The statement that defines `ownTasks`, if the module needs it. */
  finder(): string[] {
    const entries = Array.from(this.own.values(), ({ name, code }) => `${name}: ${code}`);
    return entries.length > 0 ? [`const ownTasks = () => (${lines('{', entries, '}')});`] : [];
  }
}
