// Asks a task's own code for a status, and reads or refuses what comes back.
import { describe } from '../common/text';
import { isThenable } from '../common/thenable';
import { hasPassed } from '../common/time';
import { contextOf } from './context';
import { Mode, type Node } from './program/node';
import { Status } from './program/status';
import type { Runner } from './state/runner';
import { makeCurrent, setMayHaveChanged } from './state/task-state';

/** Calls a leaf's or a guard's function, or its `onUpdate`. */
export function ask(runner: Runner, node: Node): Status {
  const { fn } = node;
  runner.current = node.index;
  // For speed, the common answers are read here and the rest apart, so that this is small enough to be inlined.
  const answer = fn !== null ? fn(runner.agent, contextOf(runner, node)) : askInstance(runner, node);
  if (answer === true || node.mode === Mode.Do) return Status.Success;
  if (answer === false) return Status.Failure;
  return node.mode === Mode.Action && answer === 'running' ? Status.Running : readAnswer(node, answer);
}

function askInstance(runner: Runner, node: Node): unknown {
  const { update } = node;
  return update !== null ? update.call(makeCurrent(runner, node)) : askSpecially(runner, node);
}

/** For a gate, for a conditional that is negated or not polled, and for an `onUpdate` that is a field. */
function askSpecially(runner: Runner, node: Node): unknown {
  if (node.isGate) return hasPassed(runner.now, makeCurrent(runner, node).opensAt!);
  if (!node.isPolled) setMayHaveChanged(runner, node, false);
  const answer = makeCurrent(runner, node).onUpdate();
  return node.isNegated ? answer !== true && (answer === false || readAnswer(node, answer) === Status.Failure) : answer;
}

/** The opposite of a guard's function. It refuses the same answers, such as a promise. */
export function negated(test: NonNullable<Node['fn']>): Node['fn'] {
  return (agent, context) => !isTrue(test(agent, context));
}

function readAnswer(node: Node, answer: unknown): Status {
  if (answer === 'success') return Status.Success;
  if (answer === 'failure') return Status.Failure;
  return node.mode === Mode.Action ? statusFrom(answer, 'The action') : conditionResultFrom(answer, node.fn !== null);
}

/** `who` names the source of the answer in an error. */
export function statusFrom(answer: unknown, who: string): Status {
  if (answer === 'running') return Status.Running;
  if (answer === 'success' || answer === true) return Status.Success;
  if (answer === 'failure' || answer === false) return Status.Failure;
  if (isPromise(answer)) throw new TypeError(`${who} returned a promise. Use .async().`);
  const hint = answer === undefined && who === 'The action' ? ' For a function that always succeeds, use .do().' : '';
  throw new TypeError(`${who} gave ${describe(answer)}, not "success", "failure", "running" or a boolean.${hint}`);
}

export function resultFrom(answer: unknown, who: string): Status {
  if (answer !== 'running') return statusFrom(answer, who);
  throw new TypeError(`${who} gave "running", not "success" or "failure".`);
}

/** Reads what a condition's function returned. */
export function isTrue(answer: unknown): boolean {
  return conditionResultFrom(answer, true) === Status.Success;
}

function conditionResultFrom(answer: unknown, isFunction: boolean): Status {
  if (answer === 'running' || isPromise(answer)) {
    const what = answer === 'running' ? '"running"' : 'a promise';
    throw new TypeError(`The condition returned ${what}, but must answer at once. Use an action.`);
  }
  if (typeof answer === 'function') {
    throw new TypeError('The condition returned a function. Call it.');
  }
  if (answer === 'success' || answer === 'failure') return statusFrom(answer, '');
  if (isFunction) return answer ? Status.Success : Status.Failure;
  throw new TypeError(`The conditional returned ${describe(answer)}, not "success", "failure" or a boolean.`);
}

/** A refused promise is never awaited, so its rejection is silenced here, or it would end the process. */
function isPromise(answer: unknown): boolean {
  if (!isThenable(answer)) return false;
  answer.then(undefined, () => {});
  return true;
}
