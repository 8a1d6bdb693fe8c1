import { hasPassed } from '../common/time';
import { REST } from '../definition/private-hooks';
import type { Runner } from './state/runner';
import { instanceOf, isRunning, serviceTimeOf } from './state/task-state';
import { isAwake, setTimer, timerOf } from './state/tree-flags';
import { watchedNode } from './state/watch-list';
import { holderOf, needsCheck } from './watches';

/**
 * Asked after a tick: whether further ticks would do nothing until the tree's timer is due or something wakes it.
 * If so, the timer has been set for the running services too.
 */
export function prepareToSkip(runner: Runner): boolean {
  if (isAwake(runner)) return false;
  for (let place = 0; place < runner.watchCount; place++) {
    const node = watchedNode(runner, place);
    if (node && needsCheck(runner, node) && holderOf(runner, node) && !instanceOf(runner, node)[REST]?.()) return false;
  }
  for (const service of runner.program.services) {
    if (isRunning(runner, service)) setTimer(runner, serviceTimeOf(runner, service));
  }
  return !hasPassed(runner.time, timerOf(runner));
}
