import { hasPassed } from '../common/time';
import { enter, leave } from './commands';
import { fail } from './failure';
import { abortInterrupted } from './interrupts';
import type { Run } from './loops/run-type';
import { Status, STATUS_NAMES } from './program/status';
import { serve } from './services';
import type { Runner } from './state/runner';
import { forgetReentriesBelow, isRunning, makeCurrent, serviceTimeOf } from './state/task-state';
import { beginTick, isHalted, stayAwake } from './state/tree-flags';
import { dropAllWatches } from './state/watch-list';
import { trace } from './trace';
import { setState } from './tree-life-cycle';
import { checkWatches } from './watches';

/**
 * One tick of a running tree whose clock its host has advanced: the due services, then the watches, then a run of
 * the root, or several if the root ends and starts again.
 *
 * The shipped build runs `tickQuickly`, in `short-cuts.ts`, in its place. Read the rule here, but set a breakpoint there.
 */
export function tick(runner: Runner, run: Run): void {
  const outer = enter(runner);
  beginTick(runner);
  trace(runner, 'tick', null, true);
  try {
    runDueServices(runner);
    checkWatches(runner);
    abortInterrupted(runner);
    for (let runsLeft = runner.host.executionsPerTick; runsLeft > 0; runsLeft--) {
      const status = run(runner, runner.program.nodes[0]);
      if (isHalted(runner)) break;
      runner.status = status;
      if (status === Status.Running || !complete(runner)) break;
    }
  } catch (error) {
    fail(runner, error);
  }
  finishTick(runner, outer);
}

export function runDueServices(runner: Runner): void {
  for (const node of runner.program.services) {
    if (isHalted(runner)) return;
    try {
      if (isRunning(runner, node) && hasPassed(runner.time, serviceTimeOf(runner, node))) serve(runner, node);
    } catch (error) {
      fail(runner, error, true);
      abortInterrupted(runner);
    }
  }
}

/** Follows the end of the root. Returns whether the root is to start again. */
export function complete(runner: Runner): boolean {
  const { program, settings } = runner;
  dropAllWatches(runner);
  runner.resumeAt = runner.current = 0;
  stayAwake(runner);
  const restarts = settings.restartWhenComplete === true;
  if (!restarts) setState(runner, 'finished');
  if (program.overrides.onBehaviorComplete === true && !announceCompletion(runner)) return false;
  if (restarts && settings.resetValuesOnRestart === true) runner.variables?.reset();
  return restarts;
}

/** Returns false if a hook halted the tree. */
function announceCompletion(runner: Runner): boolean {
  for (const node of runner.program.nodesWith('onBehaviorComplete')) {
    makeCurrent(runner, node).onBehaviorComplete(STATUS_NAMES[runner.status]);
    if (isHalted(runner)) return false;
  }
  runner.current = 0;
  return true;
}

/** Clears up what a tick may leave behind, and carries out the commands that its hooks gave. */
export function finishTick(runner: Runner, outer: Runner | null): void {
  abortInterrupted(runner);
  forgetReentriesBelow(runner, runner.program.nodes[0]);
  trace(runner, 'tick', null, false);
  leave(runner, outer);
}
