import { admit } from '../budget';
import { isLoopCutShort } from '../life-cycle';
import type { Node } from '../program/node';
import { Status } from '../program/status';
import type { Runner } from '../state/runner';
import { isRunning } from '../state/task-state';
import type { Run } from './run-type';
import { chooseChild, finalStatus, latestResult, reportChild, startChild } from './steering';

/**
 * The loop of a parent that steers through its hooks and has `canRunParallelChildren`. It continues the running
 * children, and then starts more for as long as the parent offers one that can start.
 *
 * The built-in parallels cannot run on it, and have `Concurrent`, in the catalogue. They stop between two running
 * children as soon as a count is reached, and go past a child that cannot start yet. This loop does neither.
 */
export function runInParallel(runner: Runner, parent: Node, run: Run): Status {
  for (const child of parent.children) {
    if (isRunning(runner, child) && admit(runner, child)) reportChild(runner, parent, child.place, run(runner, child));
  }
  let isWaiting = false;
  while (!isWaiting && !isLoopCutShort(runner, parent)) {
    const child = chooseChild(runner, parent);
    if (child === null || isRunning(runner, child)) break;
    const status = startChild(runner, parent, child, child.place + 1, run);
    isWaiting = status === Status.Running && !isRunning(runner, child);
    reportChild(runner, parent, child.place, status);
  }
  for (const child of parent.children) isWaiting ||= isRunning(runner, child);
  return finalStatus(runner, parent, isWaiting ? Status.Running : latestResult(runner, parent));
}
