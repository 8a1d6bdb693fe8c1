// A hook may stop, restart, pause, swap or destroy its own tree. To make that safe, whatever calls a tree's hooks does
// so between `enter` and `leave`, and a command that is given in between waits for `leave`.
import { fail } from './failure';
import { clearLinkCache } from './link';
import { extrasOf, type Command, type Runner } from './state/runner';
import {
  becomeBusy,
  halt,
  hasFailed,
  hasPendingWork,
  isBusy,
  noteCommand,
  setWantsPause,
  stopBeingBusy,
  wantsPause,
} from './state/tree-flags';
import { destroy, pause, stop } from './tree-life-cycle';

/** Hooks that answer each command with another, such as an `onReset` that resets, would otherwise never end. */
const MAX_CHAINED_COMMANDS = 100;

/** Returns what `leave` needs: the tree from whose hook this call comes, if any. */
export function enter(runner: Runner): Runner | null {
  const { active } = runner.host;
  const outer = active.depth++ > 0 ? active.runner : null;
  // For speed, the link is only moved if a shared task needs it: storing a pointer is much of a small tick.
  if (runner.program.hasSharedHooks === true) active.runner = runner;
  becomeBusy(runner);
  return outer;
}

export function leave(runner: Runner, outer: Runner | null): void {
  if (hasPendingWork(runner)) doPendingWork(runner);
  const failed = stopBeingBusy(runner);
  const { active } = runner.host;
  active.depth--;
  if (outer !== null) active.runner = outer;
  clearLinkCache();
  if (failed) runner.host.report(runner.error!, runner);
}

/** Does `work` now, even from inside a hook. What it throws halts the tree. */
export function perform(runner: Runner, work: Command): void {
  if (runner.state === 'destroyed') return;
  if (isBusy(runner)) {
    // The call may come from a hook of another tree that this one has called into, so the link may point elsewhere.
    const { current, host } = runner;
    const outer = host.active.runner;
    host.active.runner = runner;
    attempt(runner, work);
    host.active.runner = outer;
    clearLinkCache();
    runner.current = current;
  } else {
    runner.host.isolate(() => {
      const outer = enter(runner);
      attempt(runner, work);
      leave(runner, outer);
    });
  }
}

/** Does `work` now, or else once the tree is no longer busy. */
export function command(runner: Runner, work: Command): void {
  if (!isBusy(runner)) return perform(runner, work);
  extrasOf(runner).commands.push(work);
  noteCommand(runner);
}

/** For a command that stops the tree. If it has to wait, nothing else in the tree runs meanwhile. */
export function haltingCommand(runner: Runner, work: Command): void {
  if (isBusy(runner)) halt(runner);
  command(runner, work);
}

/** A pause asked for during a tick waits until the tick ends, and comes after the commands and the swap. */
export function requestPause(runner: Runner): void {
  if (isBusy(runner)) setWantsPause(runner, true);
  else perform(runner, pause);
}

/** For a command that sets the tree going. It overrules a pause that is still waiting. */
export function startingCommand(runner: Runner, work: Command): void {
  setWantsPause(runner, false);
  command(runner, work);
}

/** A swap asked for during a tick waits until the tick ends. It still happens if a hook throws. */
export function requestSwap(runner: Runner, swap: Command): void {
  if (!isBusy(runner)) return perform(runner, swap);
  extrasOf(runner).swap = swap;
  noteCommand(runner);
}

function attempt(runner: Runner, work: Command): void {
  try {
    work(runner);
  } catch (error) {
    fail(runner, error);
  }
}

function doPendingWork(runner: Runner): void {
  const extras = extrasOf(runner);
  const { commands } = extras;
  const limit = commands.length + MAX_CHAINED_COMMANDS;
  for (let count = 0; runner.state !== 'destroyed' && count <= limit; count++) {
    if (count === limit) fail(runner, new Error('Its hooks keep giving commands. Break the circle.'), false, null);
    if (hasFailed(runner)) {
      // An error cancels every command but `destroy` and `swap`.
      stop(runner, 'error');
      if (commands.splice(0).includes(destroy)) return destroy(runner);
    }
    const next = commands.shift() ?? extras.swap ?? (wantsPause(runner) && pause);
    if (!next) return;
    if (next === extras.swap) extras.swap = null;
    if (next === pause) setWantsPause(runner, false);
    if (count < limit) attempt(runner, next);
  }
}
