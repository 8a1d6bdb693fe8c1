// The entity id 0 is true in a test, although the number 0 is false.
import type { Context } from '../../runtime/base-tasks/context';
import type { VariableKey } from '../../runtime/blackboard/variable';
import type { Transition } from '../../runtime/catalogue/composites/transition';
import type { RunnerContext } from '../../runtime/engine/context';

/** The params through which built-in tasks ask a function for a yes or a no. */
const TESTS = ['run', 'where', 'filter', 'hears'];

/** Whether a variable is marked `entity`, itself or through the one that it is bound to. */
export function holdsEntities(key: VariableKey, context: Context): boolean {
  return !!(key.entity || (context as unknown as RunnerContext).blackboard.find(key)?.key?.entity);
}

/** Whether the task that is at work has this expression as a test. An expression that is made in code cannot know that sooner. */
export function isAskedAsTest(expression: unknown, { runner }: Partial<RunnerContext>): boolean {
  const node = runner?.program.nodes[runner.current];
  if (!node?.facts.isBuiltIn || node.info.spec.taskClass.meta?.type === 'utility') return false;
  const { options } = node.info.spec;
  const transitions = (options.transitions ?? []) as readonly Transition[];
  return (
    TESTS.some((name) => options[name] === expression) ||
    transitions.some(({ when, where }) => when === expression || where === expression)
  );
}
