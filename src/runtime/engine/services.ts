import type { Node } from './program/node';
import type { Runner } from './state/runner';
import { makeCurrent, setServiceTime } from './state/task-state';

/** Calls a service, and sets the time of its next call. */
export function serve(runner: Runner, node: Node): void {
  const service = makeCurrent(runner, node);
  setServiceTime(runner, node, runner.now + service.nextInterval());
  service.onService();
}
