// Work that only the running program can finish, such as a promise or a generator. It can be neither saved nor rewound.
import { IN_FLIGHT } from '../../runtime/definition/private-hooks';
import type { Node } from '../../runtime/engine/program/node';
import type { Runner } from '../../runtime/engine/state/runner';
import { instanceOf, isHolding, isRunning } from '../../runtime/engine/state/task-state';

/** For one of a program's `unresumable` nodes. */
export function hasWorkInFlight(runner: Runner, node: Node): boolean {
  return isRunning(runner, node) && !isHolding(runner, node) && (instanceOf(runner, node)[IN_FLIGHT] ?? true);
}

/** The path of an action that was aborted and has yet to stop, if there is one. */
export function slowAbortOf({ extras }: Runner): string | undefined {
  return extras?.slowAborts?.values().next().value;
}
