// A debugger can answer in place of a task. Only a traced tree can have a stand-in, and such a tree never takes a
// short cut, so the short cuts call `ask` directly.
import { ask } from './answers';
import type { Node } from './program/node';
import { Status } from './program/status';
import type { Runner } from './state/runner';
import { setMayHaveChanged } from './state/task-state';
import { trace } from './trace';

/** Does what `ask` does, unless a debugger answers for the task. */
export function answerOf(runner: Runner, node: Node): Status {
  const answer = standInFor(runner, node);
  if (answer === Status.None) return ask(runner, node);
  if (!node.isPolled) setMayHaveChanged(runner, node, false);
  trace(runner, 'standIn', node, answer);
  return answer;
}

/** The answer that a debugger gives for a task, or `None`. */
export function standInFor(runner: Runner, node: Node): Status {
  return runner.tracers?.find((tracer) => tracer.standIn)?.standIn!(runner, node) ?? Status.None;
}
