// Whatever calls a tree's hooks does so between `enter` and `leave`. Commands given in between wait for `leave`.
import { Flag } from './bits';
import { fail } from './failure';
import type { Runner } from './runner';
import { destroy, pause, stop } from './tree-state';

type Command = (runner: Runner) => void;

/** Hooks that answer each command with another, such as an `onReset` that resets, would otherwise never end. */
const MAX_CHAINED_COMMANDS = 100;

/** Returns what `leave` needs: the tree that the shared tasks were working for, if this may be a call from inside it. */
export function enter(runner: Runner): Runner | undefined {
  const { program } = runner;
  const outer = runner.host.busyTrees++ > 0 ? program.runner : undefined;
  program.runner = runner;
  runner.flags |= Flag.Busy;
  return outer;
}

export function leave(runner: Runner, outer: Runner | undefined): void {
  if (runner.flags & (Flag.Halted | Flag.Queued | Flag.PauseWanted)) settle(runner);
  const { flags } = runner;
  runner.flags = flags & ~(Flag.Busy | Flag.Halted | Flag.Failed | Flag.Queued | Flag.PauseWanted);
  runner.host.busyTrees--;
  if (outer !== undefined && outer.flags & Flag.Busy) outer.program.runner = outer;
  if (flags & Flag.Failed) runner.host.report(runner.more.error!, runner);
}

/** Does `work` now, even from inside a hook. What it throws halts the tree. */
export function perform(runner: Runner, work: Command): void {
  if (runner.state === 'destroyed') return;
  void runner.now;
  if (runner.flags & Flag.Busy) {
    // The call may have come round through another tree with the same shared tasks.
    const { program, current } = runner;
    const outer = program.runner;
    program.runner = runner;
    attempt(runner, work);
    program.runner = outer;
    runner.current = current;
  } else {
    runner.host.isolate(() => {
      const outer = enter(runner);
      attempt(runner, work);
      leave(runner, outer);
    });
  }
}

/** Does `work` now, or else once the tree is no longer busy. `flag` is set meanwhile. */
export function command(runner: Runner, work: Command, flag: Flag | 0 = 0): void {
  if ((runner.flags & Flag.Busy) === 0) return perform(runner, work);
  (runner.more.commands ??= []).push(work);
  runner.raise(Flag.Queued | flag);
}

/** A pause waits for the other commands too, since those that stop the tree take effect before it. */
export function requestPause(runner: Runner): void {
  if (runner.flags & Flag.Busy) runner.flags |= Flag.PauseWanted;
  else perform(runner, pause);
}

export function cancelPause(runner: Runner): void {
  runner.flags &= ~Flag.PauseWanted;
}

function attempt(runner: Runner, work: Command): void {
  try {
    work(runner);
  } catch (error) {
    fail(runner, error);
  }
}

function settle(runner: Runner): void {
  const commands = (runner.more.commands ??= []);
  const limit = commands.length + MAX_CHAINED_COMMANDS;
  for (let count = 0; runner.state !== 'destroyed' && !(runner.flags & Flag.Failed); count++) {
    if (count === limit) {
      fail(runner, new Error('Its hooks keep giving it commands in answer to commands. Break the circle.'), null);
    } else if (commands.length > 0) {
      attempt(runner, commands.shift()!);
    } else if (runner.flags & Flag.PauseWanted) {
      cancelPause(runner);
      attempt(runner, pause);
    } else return;
  }
  // An error outranks every command but `destroy`.
  if (runner.state !== 'destroyed') {
    stop(runner, 'error');
    if (commands.includes(destroy)) destroy(runner);
  }
  commands.length = 0;
}
