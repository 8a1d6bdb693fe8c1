// What keeps a task from running in this tick: its budget of runs, and another action's slow abort.
import { Mode, type Node } from './program/node';
import { Status } from './program/status';
import type { Traces } from './program/traces';
import { resumeAt } from './sleep';
import type { Runner } from './state/runner';
import { isRunning, spendRun } from './state/task-state';
import { hasSlowAbort, stayAwake } from './state/tree-flags';
import { trace } from './trace';

/** Spends one of a child's runs and returns true, unless it has to wait. */
export function admit(runner: Runner, child: Node): boolean {
  const isHeldUp = mustWaitForSlowAbort(runner, child);
  if (!isHeldUp && spendRun(runner, child)) return true;
  waitToRun(runner, child, isHeldUp ? 'slowAbort' : 'budget');
  return false;
}

export function mustWaitForSlowAbort(runner: Runner, node: Node): boolean {
  return hasSlowAbort(runner) && node.mode <= Mode.Do && !isRunning(runner, node);
}

/** Has the next tick come back to a task that cannot run now. Meanwhile its parent sees it as running. */
export function waitToRun(runner: Runner, node: Node, reason: Traces['wait']): Status {
  trace(runner, 'wait', node, reason);
  resumeAt(runner, node.parent ?? node);
  stayAwake(runner);
  return Status.Running;
}
