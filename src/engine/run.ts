// Step 4 of a tick: running a task, and the loops in which parents run their children.
import { describe } from '../common/text';
import { Hook } from '../definition/task-class';
import { ask, codeOf, resultOf } from './answers';
import { Code, Flag, STATUS_OF, Word } from './bits';
import { admit, spendRun, waitsForSlowAbort } from './budget';
import { abortChildren, end, isCutShort, isLoopCutShort, start } from './life-cycle';
import { Mode, type Node } from './node';
import type { Runner } from './runner';
import { stayAt, staysAsleep } from './sleep';
import { cursorOf, editWord, hooksOf, isRunning, runningChildOf, setCursor, verdictOf, wordOf } from './task-state';
import { trace } from './trace';

/**
 * Gives the root one run. The ancestors of the task where the last run left off only pass "running" through,
 * so this starts at that task, and climbs to them only with a result.
 */
export function runRoot(runner: Runner): Code {
  let node = runner.program.nodes[runner.resume];
  spendRun(runner, node);
  let status = run(runner, node);
  while (node.parent !== null && (status !== Code.Running || runner.flags & Flag.Interrupted)) {
    const child = node;
    node = node.parent;
    spendRun(runner, node);
    if (node.mode === Mode.OneByOne) status = runOneByOne(runner, node, status);
    else if (status === node.goesOn) status = runInOrder(runner, node, child.place + 1);
    status = conclude(runner, node, status);
  }
  return status;
}

/** One run of a task: starts it if need be, updates it, and ends it if it has a result. */
export function run(runner: Runner, node: Node): Code {
  if (isCutShort(runner, node) || (waitsForSlowAbort(runner, node) && !admit(runner, node))) return Code.Running;
  if (!isRunning(runner, node)) {
    start(runner, node);
    if (isCutShort(runner, node)) return Code.Running;
  }
  const word = wordOf(runner, node);
  if (word & (Word.Holding | Word.Verdict | Word.Asleep)) {
    if (word & Word.Holding) return end(runner, node, word & Word.Result);
    if (word & Word.Verdict) return conclude(runner, node, verdictOf(word));
    if (staysAsleep(runner, node) && !(node.isPassive && runningChildOf(runner, node))) {
      stayAt(runner, node);
      return Code.Running;
    }
  }
  return conclude(runner, node, update(runner, node));
}

function update(runner: Runner, node: Node): Code {
  if (node.mode <= Mode.Conditional) {
    if (runner.tracers !== null) trace(runner, 'update', node);
    return ask(runner, node);
  }
  if (node.mode === Mode.InOrder) return runInOrder(runner, node, cursorOf(runner, node));
  editWord(runner, node, Word.Resting, 0);
  if (node.mode === Mode.Driven) return runDriven(runner, node);
  if (node.mode === Mode.Together) return runTogether(runner, node);
  const child = runningChildOf(runner, node);
  return runOneByOne(
    runner,
    node,
    child === null ? Code.None : admit(runner, child) ? run(runner, child) : Code.Running,
  );
}

function conclude(runner: Runner, node: Node, status: Code): Code {
  let mayHaveRunningChild = node.mode > Mode.InOrder;
  if (runner.flags & Flag.CutShort) {
    if (isCutShort(runner, node)) return Code.Running;
    status = verdictOf(wordOf(runner, node)) || status;
    mayHaveRunningChild = true;
  }
  if (status === Code.Running) {
    if (!node.isPassive) stayAt(runner, node);
    return status;
  }
  if (mayHaveRunningChild) {
    abortChildren(runner, node, node);
    if (isCutShort(runner, node)) return Code.Running;
  }
  if (node.isInstant) return end(runner, node, status);
  editWord(runner, node, Word.BelowCursor, Word.Running | Word.Holding | status);
  stayAt(runner, node);
  return Code.Running;
}

function runInOrder(runner: Runner, node: Node, first: number): Code {
  const { children, goesOn } = node;
  for (let index = first; index < children.length; index++) {
    const status = run(runner, children[index]);
    if (status === Code.Running) setCursor(runner, node, index);
    if (status !== goesOn) return status;
  }
  return goesOn;
}

/** `status` is that of the running child's run, if there was one. */
function runOneByOne(runner: Runner, node: Node, status: Code): Code {
  for (;;) {
    if (status === Code.Running) return override(runner, node, status);
    if (status !== Code.None) {
      const index = cursorOf(runner, node);
      setCursor(runner, node, index + 1);
      childEnded(runner, node, index, status);
    }
    if (isLoopCutShort(runner, node)) return Code.Running;
    if (staysAsleep(runner, node)) {
      stayAt(runner, node);
      return Code.Running;
    }
    const child = nextChild(runner, node);
    if (child === null) return override(runner, node, lastResult(runner, node));
    status = startChild(runner, node, child, child.place);
  }
}

/** Continues the running children, then starts more for as long as the parent offers one that can start. */
function runTogether(runner: Runner, node: Node): Code {
  for (const child of node.children) {
    if (isRunning(runner, child) && admit(runner, child)) childEnded(runner, node, child.place, run(runner, child));
  }
  let isWaiting = false;
  while (!isWaiting && !isLoopCutShort(runner, node)) {
    const child = nextChild(runner, node);
    if (child === null || isRunning(runner, child)) break;
    const status = startChild(runner, node, child, child.place + 1);
    isWaiting = status === Code.Running && !isRunning(runner, child);
    childEnded(runner, node, child.place, status);
  }
  for (const child of node.children) isWaiting ||= isRunning(runner, child);
  return override(runner, node, isWaiting ? Code.Running : lastResult(runner, node));
}

function runDriven(runner: Runner, node: Node): Code {
  editWord(runner, node, 0, Word.Driving);
  const answer = hooksOf(runner, node).onUpdate();
  editWord(runner, node, Word.Driving, 0);
  return codeOf(answer, 'onUpdate');
}

function nextChild(runner: Runner, node: Node): Node | null {
  const task = hooksOf(runner, node);
  if (!(node.hooks & Hook.CanExecute ? task.canExecute() : hasNextChild(runner, node))) return null;
  if (isLoopCutShort(runner, node)) return null;
  return childAt(node, node.hooks & Hook.CurrentChildIndex ? task.currentChildIndex() : nextChildIndex(runner, node));
}

function startChild(runner: Runner, node: Node, child: Node, cursor: number): Code {
  if (isLoopCutShort(runner, node) || !admit(runner, child)) return Code.Running;
  setCursor(runner, node, cursor);
  if (node.hooks & Hook.ChildStarted) hooksOf(runner, node).onChildStarted(child.place);
  return run(runner, child);
}

function childEnded(runner: Runner, node: Node, index: number, status: Code): void {
  if (status === Code.Running || isLoopCutShort(runner, node)) return;
  if (node.hooks & Hook.ChildExecuted) hooksOf(runner, node).onChildExecuted(STATUS_OF[status], index);
  if (node.hooks & Hook.Decorate && !isLoopCutShort(runner, node)) {
    status = resultOf(hooksOf(runner, node).decorate(STATUS_OF[status]), 'decorate');
  }
  editWord(runner, node, Word.Result, status);
}

function override(runner: Runner, node: Node, status: Code): Code {
  if (isLoopCutShort(runner, node)) return Code.Running;
  if ((node.hooks & Hook.OverrideStatus) === 0) return status;
  return codeOf(hooksOf(runner, node).overrideStatus(STATUS_OF[status]), 'overrideStatus');
}

function lastResult(runner: Runner, node: Node): Code {
  return wordOf(runner, node) & Word.Result || Code.Failure;
}

/** The default of `canExecute`. */
export function hasNextChild(runner: Runner, node: Node): boolean {
  const last = wordOf(runner, node) & Word.Result;
  return cursorOf(runner, node) < node.children.length && (last === Code.None || last === node.goesOn);
}

/** The default of `currentChildIndex`. It goes round, so that a parent that only says "go on" loops. */
export function nextChildIndex(runner: Runner, node: Node): number {
  return cursorOf(runner, node) % node.children.length;
}

export function childAt({ children }: Node, index: number): Node {
  if (Number.isInteger(index) && index >= 0 && index < children.length) return children[index];
  throw new RangeError(`There is no child ${describe(index)}. An index goes from 0 to ${children.length - 1}.`);
}
