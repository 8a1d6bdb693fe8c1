import { abortChildren } from './life-cycle';
import type { Node } from './program/node';
import type { Status } from './program/status';
import { resumeAt } from './sleep';
import type { Runner } from './state/runner';
import { forcedResultOf, forceResult, isHolding, isRunning } from './state/task-state';
import { isHalted, isInterrupted, keepAwake, setInterrupted } from './state/tree-flags';

/** Ends a running parent with `result`. Any hook may ask for that, so it is only noted here, and done once that is safe. */
export function interrupt(runner: Runner, node: Node, result: Status): void {
  if (!isRunning(runner, node) || isHolding(runner, node) || forcedResultOf(runner, node)) return;
  forceResult(runner, node, result);
  setInterrupted(runner, true);
  keepAwake(runner);
}

/** Aborts the children of the interrupted parents. Each of those parents ends in its next run. */
export function abortInterrupted(runner: Runner): void {
  while (isInterrupted(runner) && !isHalted(runner)) {
    setInterrupted(runner, false);
    for (const node of runner.program.nodes) {
      if (!isRunning(runner, node) || !forcedResultOf(runner, node)) continue;
      abortChildren(runner, node, node);
      resumeAt(runner, node);
    }
  }
}
