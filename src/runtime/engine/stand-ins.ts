// A debugger can answer in place of a task. Only a traced tree can have a stand-in, so for any other the short cuts
// call `ask` directly.
import { ask } from './answers';
import type { Node } from './program/node';
import { Status } from './program/status';
import type { Runner } from './state/runner';

/** Does what `ask` does, unless a debugger answers for the task. */
export function answerOf(runner: Runner, node: Node): Status {
  return standInFor(runner, node, true) || ask(runner, node);
}

/** The answer that a debugger gives for a task, or `None`. `isAsked` says that it takes the place of an update. */
export function standInFor(runner: Runner, node: Node, isAsked?: boolean): Status {
  return runner.tracers?.find((tracer) => tracer.standIn)?.standIn!(runner, node, isAsked) ?? Status.None;
}
