// Forces the answer of a conditional or a guard, or the result of an action, on one live tree.
// A forcing is no part of the tree's state: snapshots and checkpoints do not hold it.
import { describe, printable, quote } from '../runtime/common/text';
import { isLeaf } from '../runtime/engine/program/node';
import { Status } from '../runtime/engine/program/status';
import type { Runner, Tracer } from '../runtime/engine/state/runner';
import { hasHookState, setMayHaveChanged } from '../runtime/engine/state/task-state';
import { keepAwake } from '../runtime/engine/state/tree-flags';
import { addTracer, trace } from '../runtime/engine/trace';
import { RUNNER, type BaseTree } from '../runtime/manager/base-tree';
import { type ManagedRunner, managedRunnerOf } from '../runtime/manager/crowd';
import { fullIdOf, nodeWithId } from './view/inner-trees';

/** For a conditional or a guard, `'success'` is yes. */
export type ForcedResult = 'success' | 'failure';

/** A task's id, and what it is forced to give. */
export type Forcing = readonly [task: string, result: ForcedResult];

/** It holds the tree's forcings, so that every copy of the library finds them. */
interface StandIn extends Tracer {
  results: Map<string, ForcedResult>;
  remove(): void;
}

/**
 * From the tree's next tick until `unforce`, the task with this id gives `result`, and its function or `onUpdate` is not
 * called. Its other hooks are. A watched conditional aborts as it would if its own answer had changed.
 */
export function force(tree: BaseTree, id: string, result: ForcedResult): void {
  const runner = tree[RUNNER];
  const refusal = `${printable(tree.name)}: cannot force ${describe(id)}.`;
  if (result !== 'success' && result !== 'failure') {
    throw new RangeError(`${refusal} The result must be "success" or "failure", not ${describe(result)}.`);
  }
  if (runner.state === 'destroyed') throw new Error(`${refusal} The tree was destroyed.`);
  const node = nodeWithId(runner, id)?.[1];
  if (!node) throw new RangeError(`${refusal} No enabled task has that id.`);
  if (!isLeaf(node) && !node.isGuard) {
    throw new RangeError(`${refusal} Choose a conditional, a guard or an action below ${quote(node.info.name)}.`);
  }
  forceAgain(tree, id, result);
}

/** The same without the checks, for a forcing that goes on after a load. Its task may be in a subtree that is not there yet. */
export function forceAgain(tree: BaseTree, id: string, result: ForcedResult): void {
  const runner = tree[RUNNER];
  (standInOf(runner) ?? addStandIn(managedRunnerOf(tree))).results.set(id, result);
  askAgain(runner, id);
  trace(runner, 'forcings', null);
}

/** Lets a task answer for itself again. Without an id, it does so for every task of the tree. */
export function unforce(tree: BaseTree, id?: string): void {
  release(tree[RUNNER], (forced) => id === undefined || forced === id);
}

/** What is forced on a tree, oldest first. */
export function forcingsOf(tree: BaseTree): Forcing[] {
  return forcingsOn(tree[RUNNER]);
}

/** The same, by the tree's runner. */
export function forcingsOn(runner: Runner): Forcing[] {
  return Array.from(standInOf(runner)?.results ?? []);
}

function standInOf(runner: Runner): StandIn | undefined {
  return runner.tracers?.find((tracer) => tracer.standIn) as StandIn | undefined;
}

function addStandIn(runner: ManagedRunner): StandIn {
  const results = new Map<string, ForcedResult>();
  const askAllAgain = (): void => results.forEach((_, id) => askAgain(runner, id));
  const hear: Tracer = (traced, type) => {
    if (traced !== runner) return;
    if (type === 'state' && runner.state === 'destroyed') standIn.remove();
    if (type !== 'swap') return;
    release(runner, (id) => !canBeForced(runner, id));
    askAllAgain();
  };
  hear.standIn = (asked, node, isAsked) => {
    const result = isLeaf(node) || node.isGuard ? results.get(fullIdOf(asked, node)) : undefined;
    if (result === undefined) return Status.None;
    const answer = result === 'success' ? Status.Success : Status.Failure;
    if (isAsked) {
      if (!node.isPolled) setMayHaveChanged(asked, node, false);
      trace(asked, 'standIn', node, answer);
    }
    return answer;
  };
  const removers = [addTracer(runner, hear), runner.host.rewindListeners.add(askAllAgain)];
  const standIn = Object.assign(hear, { results, remove: () => removers.forEach((remove) => remove()) });
  return standIn;
}

function canBeForced(runner: Runner, id: string): boolean {
  const node = nodeWithId(runner, id)?.[1];
  return node !== undefined && (isLeaf(node) || node.isGuard);
}

function release(runner: Runner, isChosen: (id: string) => boolean): void {
  const standIn = standInOf(runner);
  const ids = Array.from(standIn?.results.keys() ?? []).filter(isChosen);
  if (!standIn || ids.length === 0) return;
  for (const id of ids) {
    standIn.results.delete(id);
    askAgain(runner, id);
  }
  if (standIn.results.size === 0) standIn.remove();
  trace(runner, 'forcings', null);
}

/** Wakes the tree, and has a watch that is not polled checked once more. */
function askAgain(outermost: Runner, id: string): void {
  const [runner, node] = nodeWithId(outermost, id) ?? [];
  if (!runner || !node) return;
  if (!node.isPolled && hasHookState(node)) setMayHaveChanged(runner, node, true);
  keepAwake(runner);
}
