import { abortRangeOf } from '../debug/view/abort-range';
import { viewOf } from '../debug/view/tree-view';
import { unproxied } from '../runtime/common/brand';
import type { TaskInfo } from '../runtime/definition/flatten';
import type { AnyDefinition } from '../runtime/definition/tree-definition';

type AbortKind = 'self' | 'lowerPriority';

/** What no test has reached, in the order of the trees. */
export interface Unreached {
  /** The enabled tasks that never started. */
  readonly tasks: readonly TaskInfo[];
  /** The conditionals and guards that could abort their own branch, or a later one, and never did. */
  readonly aborts: readonly { readonly task: TaskInfo; readonly type: 'self' | 'lowerPriority' }[];
}

/** Collects what a set of tests reaches. Give the same one to each `testTree`. */
export class Coverage {
  /** By tree and task id, so that a file that each test loads anew counts once. */
  readonly #goals = new Map<string, { task: TaskInfo; abort?: AbortKind; isReached: boolean }>();

  constructor() {
    unproxied(this);
  }

  get unreached(): Unreached {
    const left = Array.from(this.#goals.values()).filter(({ isReached }) => !isReached);
    return {
      tasks: left.filter(({ abort }) => !abort).map(({ task }) => task),
      aborts: left.flatMap(({ task, abort }) => (abort ? { task, type: abort } : [])),
    };
  }

  /** A line for each thing that was not reached, or an empty text. */
  report(): string {
    const { tasks, aborts } = this.unreached;
    const what = { self: 'its own branch', lowerPriority: 'a lower priority' };
    return [
      ...tasks.map(({ path }) => `${path}: never ran`),
      ...aborts.map(({ task, type }) => `${task.path}: never aborted ${what[type]}`),
    ].join('\n');
  }

  /** @internal */
  expect(definition: AnyDefinition): void {
    const view = viewOf(definition);
    for (const task of definition.tasks.filter(({ enabled }) => enabled)) {
      this.#add(task, undefined);
      if (task.kind !== 'conditional' && task.kind !== 'guard') continue;
      if ((new task.spec.taskClass() as { abortsOn?: string }).abortsOn === 'never') continue;
      const range = abortRangeOf(view, task.index);
      for (const abort of ['self', 'lowerPriority'] as const) if (range[abort].length > 0) this.#add(task, abort);
    }
  }

  /** @internal */
  reach(task: TaskInfo, abort?: AbortKind): void {
    const goal = this.#goals.get(keyOf(task, abort));
    if (goal) goal.isReached = true;
  }

  #add(task: TaskInfo, abort: AbortKind | undefined): void {
    const key = keyOf(task, abort);
    if (!this.#goals.has(key)) this.#goals.set(key, { task, abort, isReached: false });
  }
}

function keyOf({ id, path }: TaskInfo, abort: AbortKind | undefined): string {
  return JSON.stringify([path, id, abort]);
}
