import { getOrMake } from '../common/cached';
import { isOrExtends } from '../definition/task-class';
import { instantiate } from './instances';
import { extrasOf, type Runner } from './state/runner';
import { instanceOf } from './state/task-state';

type Class<T> = abstract new () => T;

/** Remembers its answers, so that a task can ask in every tick. */
export function findTasks<T>(runner: Runner, Class: Class<T>): readonly T[] {
  const found = (extrasOf(runner).found ??= new Map());
  if (!found.has(Class)) found.set(Class, Object.freeze(tasksOf(runner, Class)));
  return found.get(Class);
}

/** A task that is shared without having said so is found all the same, so that nobody can tell. */
function tasksOf(runner: Runner, Class: Class<unknown>): unknown[] {
  const { program, embedded } = runner;
  const own = program.nodes.flatMap((node) => {
    if (!isOrExtends(node.info.spec.taskClass, Class)) return [];
    if (node.shared === null) return [instanceOf(runner, node)];
    return node.facts.isStateless && node.params.variables.length === 0
      ? []
      : [getOrMake((extrasOf(runner).views ??= new Map()), node, () => instantiate(runner, node))];
  });
  return (own as unknown[]).concat(Array.from(embedded?.values() ?? []).flatMap((inner) => tasksOf(inner, Class)));
}
