// Work that only the running program can finish, such as a promise or a generator. It can be neither saved nor rewound.
import { IN_FLIGHT } from '../../runtime/definition/private-hooks';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf, isHolding, isRunning } from '../../runtime/engine/state/task-state';

/** The path of a task of this runner that has such work, if any has. It does not look inside dynamic subtrees. */
export function taskInFlight(runner: Runner): string | undefined {
  for (const node of runner.program.unresumable) {
    if (!isRunning(runner, node) || isHolding(runner, node)) continue;
    const task = instanceOf(runner, node);
    if (task[IN_FLIGHT] ?? true) return node.info.path;
  }
  const slowAborts = runner.pending?.slowAborts;
  return slowAborts?.size ? slowAborts.values().next().value : undefined;
}
