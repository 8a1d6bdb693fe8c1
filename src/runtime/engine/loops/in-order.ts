import type { Node } from '../program/node';
import { opposite, Status } from '../program/status';
import type { Runner } from '../state/runner';
import { cursorOf, setCursor } from '../state/task-state';
import type { Run } from './run-type';

/**
 * The rule of a sequence and of a selector. The children run from left to right, from the one that was running.
 * A sequence stops on a failure, and succeeds if none comes. A selector stops on a success, and fails if none comes.
 * A guard or a service is a sequence of one child.
 *
 * The shipped build does not call this function: `walk`, in `../short-cuts.ts`, does the same for all levels of a tree
 * in one loop. Read the rule here, but set a breakpoint there. The tests run both, and expect the same from them.
 */
export function runInOrder(runner: Runner, parent: Node, run: Run): Status {
  for (let index = cursorOf(runner, parent); index < parent.children.length; index++) {
    const status = run(runner, parent.children[index]);
    if (status === Status.Running) {
      setCursor(runner, parent, index);
      return status;
    }
    if (status === parent.stopsOn) return status;
  }
  return opposite(parent.stopsOn);
}
