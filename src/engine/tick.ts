import { Hook } from '../definition/task-class';
import { Code, Flag, STATUS_OF } from './bits';
import { enter, leave } from './commands';
import { abortInterrupted } from './drive';
import { fail } from './failure';
import { runRoot } from './run';
import type { Runner } from './runner';
import { runDueServices } from './services';
import { hooksOf } from './task-state';
import { setState } from './tree-state';
import { trace } from './trace';
import { forgetReentriesBelow } from './watch-list';
import { checkWatches } from './watches';

/** One tick of a running tree that is not busy. */
export function tick(runner: Runner, time: number, deltaTime: number): void {
  const outer = enter(runner);
  runner.flags &= ~(Flag.Awake | Flag.Timed);
  runner.ticks = (runner.ticks + 1) | 0;
  runner.deltaTime = deltaTime;
  runner.time = time;
  if (runner.tracers !== null) trace(runner, 'tick', null, true);
  try {
    if (runner.program.hooks & Hook.Service) runDueServices(runner);
    if (runner.watchCount > 0) checkWatches(runner);
    if (runner.flags & Flag.Interrupted) abortInterrupted(runner);
    execute(runner);
    if (runner.flags & Flag.Interrupted) abortInterrupted(runner);
  } catch (error) {
    fail(runner, error);
  }
  if (runner.reentries > 0) forgetReentriesBelow(runner, runner.program.nodes[0]);
  if (runner.tracers !== null) trace(runner, 'tick', null, false);
  leave(runner, outer);
}

function execute(runner: Runner): void {
  for (let runs = runner.host.executionsPerTick; runs > 0; runs--) {
    const status = runRoot(runner);
    if (runner.flags & Flag.Halted) return;
    runner.status = status;
    if (status === Code.Running || !complete(runner)) return;
  }
  runner.flags |= Flag.Awake;
}

/** Returns whether the root is to start again. */
function complete(runner: Runner): boolean {
  const { program, settings } = runner;
  runner.watchCount = 0;
  runner.resume = 0;
  if (!settings.restartWhenComplete) setState(runner, 'finished');
  if (program.hooks & Hook.BehaviorComplete) {
    for (const node of program.nodesWith(Hook.BehaviorComplete)) {
      hooksOf(runner, node).onBehaviorComplete(STATUS_OF[runner.status]);
      if (runner.flags & Flag.Halted) return false;
    }
  }
  if (settings.restartWhenComplete && settings.resetValuesOnRestart) {
    runner.current = 0;
    runner.extras?.blackboard?.reset();
  }
  return settings.restartWhenComplete;
}
