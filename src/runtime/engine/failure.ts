import { TaskError } from '../common/task-error';
import { pathStep } from '../common/text';
import { CATCH } from '../definition/private-hooks';
import type { Node } from './program/node';
import type { Runner } from './state/runner';
import { forcedResultOf, instanceOf } from './state/task-state';
import { haltOnError, hasFailed } from './state/tree-flags';
import { trace } from './trace';

/**
 * Notes an error of `node`, and halts the tree. The clean-up follows once the hooks on the call stack have returned.
 *
 * A caller that can go on with its work passes `mayCatch`. The nearest `catchError` above the task, if there is one, then
 * takes the error in place of that, and is returned.
 */
export function fail(
  runner: Runner,
  cause: unknown,
  mayCatch?: boolean,
  node: Node | null = runner.program.nodes[runner.current],
  innerPath?: string,
): Node | undefined {
  const path = node?.info.path ?? pathStep(runner.program.definition.name);
  const error = new TaskError(innerPath ? `${path} > ${innerPath}` : path, cause);
  for (let above = node?.parent; mayCatch && above && !hasFailed(runner); above = above.parent) {
    const task = instanceOf(runner, above);
    if (!task[CATCH]) continue;
    trace(runner, 'error', node, error);
    try {
      // One that is about to fail already keeps the first error, and not those of the clean-up.
      if (!forcedResultOf(runner, above)) task[CATCH](error);
    } catch (error) {
      fail(runner, error, true, above);
    }
    return above;
  }
  if (hasFailed(runner)) runner.error?.suppressed.push(error);
  else runner.error = error;
  haltOnError(runner);
  trace(runner, 'error', node, error);
}
