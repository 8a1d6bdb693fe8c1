import { explain } from '../debug/explain/explain';
import { record } from '../debug/recording/recorder';
import { toStatusText } from '../debug/status-text';
import type { AnyKeys, ValuesFor } from '../runtime/blackboard/keys';
import { requireKnownOptions } from '../runtime/common/options';
import { describe, quote } from '../runtime/common/text';
import type { TaskInfo } from '../runtime/definition/flatten';
import { isTaskClass } from '../runtime/definition/task-class';
import { requireDefinition, type TreeDefinition, type WithKeys } from '../runtime/definition/tree-definition';
import { addTracer } from '../runtime/engine/trace';
import { RUNNER } from '../runtime/manager/base-tree';
import type { BehaviorTree } from '../behavior-manager';
import type { Coverage } from './coverage';
import { createHarness, type Harness, type HarnessOptions } from './harness';
import { tasksMatching, type TaskPattern } from './pattern';
import { replaceTasks, type Replacements } from './replace';

/** The options of `testTree`. */
export interface TestTreeOptions<Agent, Keys = AnyKeys> extends Omit<HarnessOptions<Agent>, 'variables'> {
  /** Starting values of the tree's variables, global ones too, by name. */
  variables?: ValuesFor<Keys>;
  /** Whose steps go in the trace. The default is `'leaves'`. */
  traced?: 'leaves' | 'all';
  /** Scripts to run in place of some tasks. A pattern that matches no task is an error. */
  replace?: Replacements<NoInfer<Agent>>;
  /** Is told which tasks and aborts this test reaches. */
  coverage?: Coverage;
}

/** What `testTree` returns. */
export interface TreeHarness<Agent> extends Harness<Agent> {
  /**
   * Ticks until a task runs or a test holds, and returns how many ticks that took. After `limit` ticks (1,000) of
   * `seconds` each (1/60), or once the tree has ended, it throws with the tasks' statuses and an explanation.
   */
  readonly runUntil: (
    goal: TaskPattern | ((tree: BehaviorTree<Agent>) => unknown),
    options?: { limit?: number; seconds?: number },
  ) => number;
}

/** Runs one tree in a unit test. Each step of the trace starts with its task's name: `Chase.end(success)`. */
export function testTree<Agent, Keys = AnyKeys>(
  original: TreeDefinition<Agent> & WithKeys<Keys>,
  options: TestTreeOptions<Agent, NoInfer<Keys>> = {},
): TreeHarness<Agent> {
  requireDefinition('testTree', original);
  const { traced = 'leaves', replace, coverage, ...rest } = options as TestTreeOptions<Agent>;
  if (coverage !== undefined && typeof coverage?.reach !== 'function') {
    throw new TypeError(`testTree: "coverage" must be a new Coverage(), not ${describe(coverage)}.`);
  }
  const { definition, originals, dormant } = replaceTasks(original, replace);
  const harness = createHarness(definition, rest, ({ children, info }) =>
    traced === 'all' || children.length === 0 || dormant.has(children[0].info) ? `${info.name}.` : null,
  );
  const { tree, manager } = harness;
  const recorder = record(manager, { trees: [tree] });

  const started = new Set<TaskInfo>();
  coverage?.expect(original);
  addTracer(tree[RUNNER], (runner, type, node, detail) => {
    // The tasks of a dynamic subtree, or of a tree that this one was swapped to, are not the definition's.
    if (!node || runner.program.definition !== definition) return;
    const task = originals[node.info.index];
    if (type === 'start') started.add(task);
    if (type === 'start') coverage?.reach(task);
    if (type === 'fire') coverage?.reach(task, detail === node.owner ? 'self' : 'lowerPriority');
  });

  const runUntil: TreeHarness<Agent>['runUntil'] = (goal, limits = {}) => {
    requireKnownOptions('runUntil', limits, ['limit', 'seconds']);
    const { limit = 1000, seconds = 1 / 60 } = limits;
    if (!Number.isInteger(limit) || limit < 1) {
      throw new RangeError(`runUntil: "limit" must be a whole number of ticks from 1, not ${describe(limit)}.`);
    }
    const test =
      typeof goal === 'function' && !isTaskClass(goal) ? (goal as (tree: BehaviorTree<Agent>) => unknown) : null;
    const wanted = new Set(test ? [] : tasksMatching('runUntil', original, goal as TaskPattern));
    const tasks = definition.tasks.filter((task) => wanted.has(originals[task.index]) && !dormant.has(task));
    if (!test && tasks.length === 0) throw new RangeError('runUntil: that task is inside one that has been replaced.');
    const hasRun = ({ index, id }: TaskInfo): boolean =>
      started.has(originals[index]) || tree.statusOf(id) === 'running';

    started.clear();
    let ticks = 0;
    for (; !(test ? test(tree) : tasks.some(hasRun)); ticks++) {
      if (ticks < limit && tree.state === 'running') harness.tick(seconds);
      else throw new Error(failure(tasks, ticks));
    }
    return ticks;
  };

  function failure(tasks: readonly TaskInfo[], ticks: number): string {
    const what = tasks.length > 0 ? `${quote(tasks[0].name)} did not run` : 'The test did not hold';
    const end = tree.state === 'running' ? '' : `, and the tree is ${quote(tree.state)}`;
    const reasons = tasks.slice(0, 3).map(({ id }) => explain(recorder, tree, id).text);
    return [`${what} in ${ticks} ticks${end}.`, ...reasons, '', toStatusText(recorder, tree)].join('\n');
  }

  return { ...harness, runUntil };
}
