// The yes-or-no state of a tree as a whole.
import { Flag, Header } from './layout';
import type { Runner, Tracer } from './runner';

/** Whether one of the tree's hooks may be on the call stack. */
export function isBusy(runner: Runner): boolean {
  return (runner.flags & Flag.Busy) !== 0;
}

export function becomeBusy(runner: Runner): void {
  runner.flags |= Flag.Busy;
}

/** Forgets what only holds while the tree is busy. Returns whether it failed in that time. */
export function stopBeingBusy(runner: Runner): boolean {
  const { flags } = runner;
  runner.flags =
    flags & ~(Flag.Busy | Flag.Halted | Flag.Failed | Flag.HasCommands | Flag.WantsPause | Flag.Reentering);
  return (flags & Flag.Failed) !== 0;
}

/** Keeps anything more from starting, updating or completing until the tree is no longer busy. */
export function halt(runner: Runner): void {
  raise(runner, Flag.Halted);
}

export function isHalted(runner: Runner): boolean {
  return (runner.flags & Flag.Halted) !== 0;
}

export function haltOnError(runner: Runner): void {
  runner.flags |= Flag.Failed;
  halt(runner);
}

export function hasFailed(runner: Runner): boolean {
  return (runner.flags & Flag.Failed) !== 0;
}

export function noteCommand(runner: Runner): void {
  runner.flags |= Flag.HasCommands;
}

/** Whether a command, a pause or an error waits for the hooks on the call stack to return. */
export function hasPendingWork(runner: Runner): boolean {
  return (runner.flags & (Flag.Halted | Flag.HasCommands | Flag.WantsPause)) !== 0;
}

export function wantsPause(runner: Runner): boolean {
  return (runner.flags & Flag.WantsPause) !== 0;
}

export function setWantsPause(runner: Runner, isWanted: boolean): void {
  setFlag(runner, Flag.WantsPause, isWanted);
}

/** Whether some running parent has a forced result, and may still have running children. */
export function isInterrupted(runner: Runner): boolean {
  return (runner.flags & Flag.Interrupted) !== 0;
}

export function setInterrupted(runner: Runner, isSet: boolean): void {
  setFlag(runner, Flag.Interrupted, isSet);
}

export function isHaltedOrInterrupted(runner: Runner): boolean {
  return (runner.flags & (Flag.Halted | Flag.Interrupted)) !== 0;
}

export function hasSlowAbort(runner: Runner): boolean {
  return (runner.flags & Flag.SlowAbort) !== 0;
}

export function setSlowAbort(runner: Runner, isSet: boolean): void {
  if (isSet) raise(runner, Flag.SlowAbort);
  else runner.flags &= ~Flag.SlowAbort;
}

/** Counts a tick, and forgets what asked for it: each tick has to ask for the next. */
export function beginTick(runner: Runner): void {
  runner.flags &= ~(Flag.Awake | Flag.HasTimer);
  runner.ticks++;
}

/** Asks for the next tick. It can be called from anywhere. */
export function keepAwake(runner: Runner): void {
  runner.flags |= Flag.Awake;
  if (isSkipped(runner)) runner.host.scheduler.stopSkipping(runner);
}

/** Asks for the next tick, for a tree that is known not to be skipped. */
export function stayAwake(runner: Runner): void {
  runner.flags |= Flag.Awake;
}

export function isAwake(runner: Runner): boolean {
  return (runner.flags & Flag.Awake) !== 0;
}

/** Asks for a tick no later than `time` on the tree's clock. The request lasts until the next tick. */
export function setTimer(runner: Runner, time: number): void {
  const at = (runner.base + Header.WakeTime) >> 1;
  if (runner.flags & Flag.HasTimer && runner.doubles[at] <= time) return;
  runner.doubles[at] = time;
  runner.flags |= Flag.HasTimer;
}

/** The earliest time that `setTimer` was given since the latest tick began, or infinity. */
export function timerOf(runner: Runner): number {
  const at = (runner.base + Header.WakeTime) >> 1;
  // Choosing between the stored time and the constant would box the result on the heap.
  if ((runner.flags & Flag.HasTimer) === 0) runner.doubles[at] = Infinity;
  return runner.doubles[at];
}

/** Whether the host has stopped ticking the tree, so that its clock lags. */
export function isSkipped(runner: Runner): boolean {
  return (runner.flags & Flag.Skipped) !== 0;
}

export function setSkipped(runner: Runner, isSet: boolean): void {
  setFlag(runner, Flag.Skipped, isSet);
}

export function isEnabled(runner: Runner): boolean {
  return (runner.flags & Flag.Disabled) === 0;
}

export function setEnabled(runner: Runner, isSet: boolean): void {
  setFlag(runner, Flag.Disabled, !isSet);
}

export function setTracers(runner: Runner, tracers: readonly Tracer[] | null): void {
  runner.tracers = tracers?.length ? tracers : null;
  setFlag(runner, Flag.Traced, runner.tracers !== null);
  runner.embedded?.forEach((inner) => setTracers(inner, tracers));
}

function setFlag(runner: Runner, flag: Flag, isSet: boolean): void {
  runner.flags = isSet ? runner.flags | flag : runner.flags & ~flag;
}

/** Sets a flag on a tree, and on those of its dynamic subtrees that are in the middle of their work. */
function raise(runner: Runner, flag: Flag): void {
  runner.flags |= flag;
  runner.embedded?.forEach((inner) => isBusy(inner) && raise(inner, flag));
}
