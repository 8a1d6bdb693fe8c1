import { CoreBuilder } from '../runtime/builder/core-builder';
import type { ParamsOf } from '../runtime/builder/options';
import { FunctionAction } from '../runtime/catalogue/function-leaves';
import { brandOf } from '../runtime/common/brand';
import { isTaskClass, type ClassKind, type TaskClass } from '../runtime/definition/task-class';
import { TreeDefinition } from '../runtime/definition/tree-definition';
import { linkTask } from '../runtime/engine/link';
import { RUNNER } from '../runtime/manager/base-tree';
import { instanceOf } from '../runtime/engine/state/task-state';
import { createHarness, type Harness, type HarnessOptions } from './harness';
import { withStandIns } from './references';
import { play, type ChildScript } from './script';

/** Takes a class of any kind. */
class TestBuilder extends CoreBuilder {
  add(kind: ClassKind, Class: TaskClass, options: unknown): void {
    this.addTask(kind, Class, options);
  }
}

type ReferenceNames<T> = {
  [Name in keyof T]-?: T[Name] extends { '~param': { use: 'task' | 'tasks' } } ? Name : never;
}[keyof T];

/** For a `taskRef`, any object with the members that the task uses. For `taskRefs`, a list of those. */
type StandIn<Field> = Field extends { '~param': { use: infer Use; type: infer Target } }
  ? Use extends 'tasks'
    ? readonly (Partial<Target> | string)[]
    : Partial<Target> | string
  : never;

/** The options of `testTask`. */
export interface TestTaskOptions<T, Agent> extends HarnessOptions<Agent> {
  /** Constants and variables for the task's params, as in the builder, and stand-ins for the tasks that it refers to. */
  params?:
    | ParamsOf<T, never, never>
    | (ParamsOf<Omit<T, ReferenceNames<T>>, never, never> & { [Name in ReferenceNames<T>]?: StandIn<T[Name]> });
  /** For a parent. Their steps are in the trace as `child0.start` and so on. The default is one child that succeeds. */
  children?: readonly ChildScript<Agent>[];
}

/** What `testTask` returns: a harness, and the instance under test. */
export interface TaskHarness<T, Agent> extends Harness<Agent> {
  readonly task: T;
}

/** Runs one task in a unit test, on the real engine. Once the task has ended, the next `tick` starts it again. */
export function testTask<T extends { readonly agent: unknown; readonly '~kind': ClassKind }>(
  Class: new () => T,
  options: TestTaskOptions<T, T['agent']> = {},
): TaskHarness<T, T['agent']> {
  const kind = (brandOf(Class?.prototype) ?? 'action') as ClassKind;
  const isParent = kind === 'composite' || kind === 'decorator';
  const { params, children = isParent ? ['success'] : [], ...rest } = options;
  if (!isParent && children.length > 0)
    throw new TypeError('testTask: only a composite or a decorator takes "children".');

  const tested = withStandIns(Class, params);
  const builder = new TestBuilder('Test');
  builder.add(kind, tested.Class, tested.params);
  children.forEach((script, index) =>
    builder.add('action', FunctionAction, { name: `child${index}`, run: play(script) }),
  );
  if (kind === 'composite') builder.end();

  // Restarting by itself keeps the clock going between runs, as it would in a real tree.
  const settings = { restartWhenComplete: (rest.executionsPerTick ?? 1) === 1, ...rest };
  const { source } = builder.build();
  const definition = TreeDefinition.from({ ...source, root: { ...source.root, isObserved: true } });
  const harness = createHarness<T['agent']>(definition, settings, ({ parent, info }) =>
    parent ? `${info.name}.` : '',
  );
  const { tree } = harness;
  const runner = tree[RUNNER];
  // A stand-in that is a real task works for the same agent, although it never runs.
  for (const standIn of tested.standIns) {
    if (isTaskClass(standIn?.constructor)) linkTask(standIn as object, runner.program.nodes[0], runner);
  }
  return {
    ...harness,
    task: instanceOf(runner, runner.program.nodes[0]) as unknown as T,
    tick: (seconds) => {
      if (tree.state !== 'paused') tree.start();
      return harness.tick(seconds);
    },
  };
}
