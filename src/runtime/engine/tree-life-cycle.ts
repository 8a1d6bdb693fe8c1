// How a tree as a whole starts, pauses, stops and is destroyed. Each function assumes that none of the tree's hooks is
// on the call stack, which `commands.ts` sees to.
import type { TreeState } from '../common/status';
import type { HookName } from '../definition/hooks';
import { fail } from './failure';
import { abort } from './life-cycle';
import { stopObserving } from './observers';
import type { Node } from './program/node';
import { Status } from './program/status';
import type { TaskInstance } from './program/task-instance';
import { releaseState, type Runner } from './state/runner';
import { isAwoken, isRunning, makeCurrent, markAwoken, storeResult } from './state/task-state';
import { hasFailed, setInterrupted, setSlowAbort } from './state/tree-flags';
import { dropAllWatches } from './state/watch-list';
import { trace } from './trace';

export function setState(runner: Runner, state: TreeState): void {
  const previous = runner.state;
  if (previous === state) return;
  runner.state = state;
  runner.host.stateChanged(runner, previous);
  trace(runner, 'state', null);
}

/** Calls a hook on every task that has it, in depth-first order, until an error halts the tree. */
export function callAll<Hook extends HookName>(
  runner: Runner,
  hook: Hook,
  ...args: Parameters<TaskInstance[Hook]>
): void {
  if (!runner.program.overrides[hook]) return;
  for (const node of runner.program.nodesWith(hook)) {
    try {
      if (!hasFailed(runner)) (makeCurrent(runner, node)[hook] as (...args: unknown[]) => void)(...args);
    } catch (error) {
      fail(runner, error, true);
    }
  }
}

export function awaken(runner: Runner): void {
  for (const node of runner.program.awakening) awakenTask(runner, node);
}

export function awakenTask(runner: Runner, node: Node): void {
  if (isAwoken(runner, node)) return;
  markAwoken(runner, node);
  if (node.overrides.onAwake) makeCurrent(runner, node).onAwake();
}

export function start(runner: Runner): void {
  if (runner.state === 'paused') return resume(runner);
  if (runner.state === 'running' || hasFailed(runner)) return;
  runner.error = undefined;
  runner.status = Status.Running;
  setState(runner, 'running');
  awaken(runner);
  callAll(runner, 'onBehaviorStart');
}

export function stop(runner: Runner, state: TreeState = 'idle'): void {
  const { nodes } = runner.program;
  if (isRunning(runner, nodes[0])) abort(runner, nodes[0], null);
  // An error in the middle of a swap can leave running tasks that the root does not lead to.
  if (state === 'error') for (const node of nodes) if (isRunning(runner, node)) abort(runner, node, null);
  dropAllWatches(runner);
  runner.resumeAt = 0;
  runner.status = Status.None;
  setInterrupted(runner, false);
  setSlowAbort(runner, false);
  runner.extras?.slowAborts?.clear();
  setState(runner, state);
}

export function restart(runner: Runner): void {
  stop(runner);
  runner.current = 0;
  if (runner.settings.resetValuesOnRestart) runner.variables?.reset();
  start(runner);
}

export function reset(runner: Runner): void {
  stop(runner);
  runner.current = 0;
  for (const node of runner.program.nodes) storeResult(runner, node, Status.None);
  trace(runner, 'swap', null);
  runner.variables?.reset();
  callAll(runner, 'onReset');
}

export function pause(runner: Runner): void {
  if (runner.state !== 'running') return;
  setState(runner, 'paused');
  callAll(runner, 'onPause', true);
}

export function resume(runner: Runner): void {
  if (runner.state !== 'paused') return;
  setState(runner, 'running');
  callAll(runner, 'onPause', false);
}

export function destroy(runner: Runner): void {
  stop(runner);
  for (const node of runner.program.nodesWith('onDestroy')) destroyTask(runner, node);
  setState(runner, 'destroyed');
  releaseState(runner);
  stopObserving(runner);
  runner.board?.unsubscribeAll();
}

/** It never throws, so that one task's error does not keep the others from letting go of what they hold. */
export function destroyTask(runner: Runner, node: Node): void {
  try {
    if (isAwoken(runner, node)) makeCurrent(runner, node).onDestroy();
  } catch (error) {
    fail(runner, error, false, node);
  }
}
