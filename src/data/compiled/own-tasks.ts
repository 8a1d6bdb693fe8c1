// How a compiled module reaches the game's classes and functions. Their module often imports the tree's `variables`.
// If it is the first of the two to be imported, the tree's module runs before it, and has to wait for its classes.
import { memberOf } from '../../runtime/common/reach';
import { messageOf, quote } from '../../runtime/common/text';
import { isTaskClass, registerType } from '../../runtime/definition/task-class';
import { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { AnyFunction } from '../files/registry-entries';
import type { AnyRegistry } from '../files/task-registry';

const NAME_IN_FILE = /* @__PURE__ */ Symbol.for('ticktree.nameInFile');
const STANDS_FOR = /* @__PURE__ */ Symbol.for('ticktree.standsFor');

/** Gives a class or a function the name that it has in the file, as a registry does. Throws if it is not there. */
export function own(value: unknown, name: string): unknown {
  if (typeof value !== 'function') throw new TypeError(`There is no ${quote(name)}.`);
  if (isTaskClass(value)) registerType(value, name);
  else Reflect.defineProperty(value, NAME_IN_FILE, { value: name });
  return value;
}

/** The same for what a registry holds. A class and a function may share a name there. */
export function registered(registry: AnyRegistry | undefined, sort: 'task' | 'function', name: string): unknown {
  return own(sort === 'task' ? registry?.task(name)?.taskClass : registry?.function(name)?.run, name);
}

/** The name of a function that a compiled tree uses. */
export function nameInFile(run: object): string | undefined {
  return memberOf(run, NAME_IN_FILE) as string | undefined;
}

/** Builds a tree now, or else gives a stand-in that builds it at its first use. `find` throws until the tasks are there. */
export function withTasks<Tasks>(find: () => Tasks, build: (tasks: Tasks) => TreeDefinition): TreeDefinition {
  const tasks = ifThere(find);
  if (tasks) return build(tasks);
  let built: TreeDefinition | undefined;
  return new Proxy(Object.create(TreeDefinition.prototype) as TreeDefinition, {
    get(blank, key) {
      // Module loaders and reactive stores ask any value for these.
      if (typeof key === 'symbol' || /^(then$|constructor$|__)/.test(key)) return Reflect.get(blank, key);
      const member: unknown = Reflect.get((built ??= build(required(find))), key);
      return typeof member === 'function' ? member.bind(built) : member;
    },
  });
}

/** For a function in a variable's declaration, which is made at once. Gives it, or else one that will call it. */
export function lateFunction<Tasks>(find: () => Tasks, name: keyof Tasks): unknown {
  const real = (): AnyFunction => required(find)[name] as AnyFunction;
  return ifThere(find)?.[name] ?? Object.assign((...args: never[]) => real()(...args), { [STANDS_FOR]: real });
}

/** The game's function, also if `run` only stands for it. */
export function realFunction(run: AnyFunction): AnyFunction {
  return (memberOf(run, STANDS_FOR) as (() => AnyFunction) | undefined)?.() ?? run;
}

function ifThere<Tasks>(find: () => Tasks): Tasks | undefined {
  try {
    return find();
  } catch {
    return undefined;
  }
}

function required<Tasks>(find: () => Tasks): Tasks {
  try {
    return find();
  } catch (cause) {
    const advice = 'Use the tree only once that module has run. If a task was renamed, compile the tree again.';
    throw new Error(`A compiled tree lacks a task of its tasks module (${messageOf(cause)}) ${advice}`, { cause });
  }
}
