// An optimisation, and no rule of its own: each function here does just what the general one that it names does.
// Read those first. The engine's tests run both with and without this file, and expect the same.
//
// Small functions are written out here, since even an inlined call has a cost. `=== true` is for speed too: it is one
// comparison, where a test for truthiness is several.
import { ask } from './answers';
import { fail } from './failure';
import { abortInterrupted } from './interrupts';
import { goOnOneByOne } from './loops/one-by-one';
import { Mode, type Node } from './program/node';
import type { Program } from './program/program';
import { Status } from './program/status';
import { begin, conclude, run, update } from './run';
import { ShortCuts } from './short-cuts-switch';
import { answerOf } from './stand-ins';
import { Flag, Header, Shift, TaskBits, WatchList } from './state/layout';
import type { Runner } from './state/runner';
import { forgetReentriesBelow, spendRun } from './state/task-state';
import { dropWatches, recordWatch } from './state/watch-list';
import { complete, finishTick, runDueServices, tick } from './tick';
import { trace } from './trace';
import { abortsOnSuccess, holderOf, needsCheck, reactTo, reactToError } from './watches';

/** Works out which short cuts each task can take, by its kind and by the hooks that its class has. */
export function prepareShortCuts({ nodes }: Program): void {
  for (const node of nodes) {
    const { parent, index, overrides } = node;
    const isSimple = node.mode <= Mode.InOrder && !node.isGuard;
    node.startsPlainly = isSimple && !overrides.onStart && !overrides.onService;
    node.endsPlainly = isSimple && node.isInstant && !overrides.onEnd;
    node.isAlwaysChecked = node.fn !== null || (node.isPolled && node.shared?.abortsOn === 'change');
    const isPlain = node.fn === null && node.isPolled && !node.isNegated && !node.isGate;
    // One that is a field differs from one instance to the next, and a test may put a spy on its instance.
    const isMethod = !('onUpdate' in node.facts.fields) && !node.info.spec.isObserved;
    node.update = isPlain && isMethod ? node.info.spec.taskClass.prototype.onUpdate : null;
    node.resumesAt = !parent || (parent.isPassive && parent.resumesAt === parent.index) ? index : parent.resumesAt;
  }
}

/** Does what `run` does. */
export function runQuickly(runner: Runner, node: Node): Status {
  return ShortCuts.Used === 1 ? walk(runner, node, node, Status.None) : run(runner, node);
}

/**
 * Does what `tick` does. It writes out `enter` and `beginTick`, and `leave` for the usual tick, which no hook has called
 * and no tool listens to. That tick also runs the root from where the previous one left off.
 */
export function tickQuickly(runner: Runner): void {
  if (ShortCuts.Used !== 1) return tick(runner, run);
  const { flags, program, host, ints } = runner;
  const { active } = host;
  const outer = active.depth > 0 ? active.runner : null;
  const isUsual = (active.depth++ | (flags & Flag.Traced)) === 0;
  if (program.hasSharedHooks === true) active.runner = runner;
  runner.flags = (flags & ~(Flag.Awake | Flag.HasTimer)) | Flag.Busy;
  ints[runner.base + Header.Ticks]++;
  if (!isUsual) trace(runner, 'tick', null, true);
  try {
    const { nodes } = program;
    if (program.services.length > 0) runDueServices(runner);
    if (runner.watchCount > 0) checkWatchesQuickly(runner);
    if (runner.flags & Flag.Interrupted) abortInterrupted(runner);
    for (let runsLeft = host.executionsPerTick; ;) {
      // Mostly the tick resumes at an action that goes on running, and then there is no more to do.
      const node = nodes[isUsual ? runner.resumeAt : 0];
      const at = runner.base + node.index;
      let status = Status.None;
      if (node.mode === Mode.Action && ints[at] === TaskBits.Running && (runner.flags & Flag.NoShortCuts) === 0) {
        status = ask(runner, node);
        if (status === Status.Running && ints[at] === TaskBits.Running && (runner.flags & Flag.NoShortCuts) === 0) {
          runner.flags |= Flag.Awake;
          runner.status = status;
          break;
        }
      }
      status = walk(runner, node, nodes[0], status);
      if (runner.flags & Flag.Halted) break;
      runner.status = status;
      if (status === Status.Running || !complete(runner) || --runsLeft === 0) break;
    }
  } catch (error) {
    fail(runner, error);
  }
  if (!isUsual || runner.flags & Flag.LeftOver) return finishTick(runner, outer);
  runner.flags &= ~Flag.Busy;
  active.depth = 0;
}

/** Does what `checkWatches` does, but climbs to each watch's holder only after a task has started or ended. */
function checkWatchesQuickly(runner: Runner): void {
  const { ints } = runner;
  const { nodes } = runner.program;
  const list = runner.base + nodes.length;
  const isKnown = (runner.flags & Flag.KnowsLiveWatches) !== 0;
  runner.flags |= Flag.KnowsLiveWatches;
  for (let place = 0; place < runner.watchCount; place++) {
    const entry = ints[list + place];
    if (entry === WatchList.Gap) continue;
    const node = nodes[entry >> Shift.WatchedNode];
    if (!isKnown || (runner.flags & (Flag.KnowsLiveWatches | Flag.NoShortCuts)) !== Flag.KnowsLiveWatches) {
      if (runner.flags & Flag.Halted) break;
      const isLive = holderOf(runner, node) !== null;
      ints[list + place] = isLive ? entry & ~WatchList.Dormant : entry | WatchList.Dormant;
      if (!isLive) continue;
    } else if (entry & WatchList.Dormant) continue;
    if (node.isAlwaysChecked !== true && !needsCheck(runner, node)) continue;
    try {
      const answer = runner.flags & Flag.Traced ? answerOf(runner, node) : ask(runner, node);
      const isSame = answer === (entry & TaskBits.Result) && (runner.flags & Flag.Traced) === 0;
      if (isSame && (answer === Status.Failure || node.isAlwaysChecked === true || !abortsOnSuccess(runner, node)))
        continue;
      runner.flags &= ~Flag.KnowsLiveWatches;
      reactTo(runner, place, node, answer);
    } catch (error) {
      reactToError(runner, place, node, error);
    }
  }
}

/**
 * Gives `top` one run, beginning at `first`: `top` itself, or a running task below it that a tick can resume at.
 * The tasks above `first` are climbed to only with a result. `status` is that of `first`, if it has been updated already.
 *
 * A call costs more than most tasks do, so this one loop does the work of `runInOrder` for every level of the tree,
 * and that of `begin` and `conclude` for the tasks that have no hook to call there.
 */
function walk(runner: Runner, first: Node, top: Node, status: Status): Status {
  const { ints, base } = runner;
  // A task that only goes on running changes no watch. One that starts or ends here takes the general path, or clears the flag below.
  if (first.mode === Mode.InOrder || status !== Status.None || (ints[base + first.index] & TaskBits.Running) === 0)
    runner.flags &= ~Flag.KnowsLiveWatches;
  for (let node = first; ; node = node.next!, status = Status.None) {
    // Down, to a task that gives a status.
    while (status === Status.None) {
      const at = base + node.index;
      const bits = ints[at];
      let cursor = 0;
      if (node.startsPlainly !== true || ((runner.flags & Flag.NoShortCuts) | (bits & TaskBits.NoShortCuts)) !== 0) {
        status = beginOrUpdate(runner, node);
        if (status !== Status.None) break;
        cursor = ints[at] >> Shift.Cursor;
      } else if (bits & TaskBits.Running) {
        cursor = bits >> Shift.Cursor;
      } else {
        ints[at] = TaskBits.Running;
        if (node.hookSlot >= 0) ints[base + node.hookSlot] += 1 << Shift.RunId;
        if (node.hasWatches === true && runner.watchCount > 0) dropWatches(runner, 0, node.index, node.end);
      }
      if (node.mode !== Mode.InOrder) status = ask(runner, node);
      else if (cursor < node.children.length) node = node.children[cursor];
      else status = node.stopsOn === Status.Success ? Status.Failure : Status.Success;
    }
    if (status !== Status.Running) runner.flags &= ~Flag.KnowsLiveWatches;
    // Up, to a parent that goes on with its next child.
    for (;;) {
      if (status !== Status.Running && node.endsPlainly === true && (runner.flags & Flag.NoShortCuts) === 0) {
        ints[base + node.index] = status;
        if (node.isWatched === true) recordWatch(runner, node, status);
        else if (runner.flags & Flag.Reentering) forgetReentriesBelow(runner, node);
      } else if (
        node.fn !== null &&
        node.mode === Mode.Action &&
        status === Status.Running &&
        (runner.flags & Flag.NoShortCuts) === 0
      ) {
        runner.resumeAt = node.resumesAt;
        runner.flags |= Flag.Awake;
      } else if (status !== Status.Running || node.isPassive !== true || runner.flags & Flag.NoShortCuts) {
        status = conclude(runner, node, status);
      }
      if (node === top) return status;
      const parent = node.parent!;
      if (status === Status.Running) {
        if (node.index <= first.index && (runner.flags & Flag.Interrupted) === 0) return status;
        const at = base + parent.index;
        if (parent.mode === Mode.InOrder) ints[at] = (ints[at] & ~TaskBits.Cursor) | (node.place << Shift.Cursor);
      } else if (parent.mode !== Mode.InOrder) {
        spendRun(runner, node);
        status = goOnOneByOne(runner, parent, status, runQuickly);
      } else if (status !== parent.stopsOn && node.next !== null) break;
      node = parent;
    }
  }
}

/** The general path up to a task's status. It gives `None` for an in-order parent, whose children the walk goes on to. */
function beginOrUpdate(runner: Runner, node: Node): Status {
  const status = begin(runner, node);
  return status === Status.None && node.mode !== Mode.InOrder ? update(runner, node, runQuickly) : status;
}
