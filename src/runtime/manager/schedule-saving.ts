// The scheduler's part of a snapshot. These are not its methods, so that a game that does not save does not ship them.
import { prepareToSkip } from '../engine/skipping';
import { isSkipped } from '../engine/state/tree-flags';
import type { ScheduledRunner, Scheduler } from './scheduler';

/** A tree's update interval, and the time that it must be owed before its next tick. */
export type SavedPace = [interval: number, wait: number];

/** Where a tree stands on the scheduler's clock. Only a manager's snapshot has that clock. */
export interface Schedule {
  /** The scheduler's clock at its latest tick. It gives the time owed without rounding. */
  since: number;
  /** For a skipped tree: its clock as it was left, and when its timer is due. Catching up in one step keeps the rounding. */
  skipped?: [time: number, deltaTime: number, since: number, due: number | null];
}

/** The scheduler's own clocks, as a snapshot holds them. */
export interface Clocks {
  clock: number;
  carry?: number;
  frameClock: number;
  frameDelta?: number;
  collected: number;
}

/** Takes a snapshot's clocks, so that differences of them round as they would have. Trees that hooks have spawned start afresh. */
export function restoreClocks(
  scheduler: Scheduler<ScheduledRunner>,
  { clock, carry = 0, frameClock, frameDelta = 0, collected }: Clocks,
): void {
  const running = scheduler.runners.filter((runner) => runner.state === 'running');
  for (const runner of running) scheduler.stopSkipping(runner);
  scheduler.clock = clock;
  scheduler.carry = carry;
  scheduler.frameClock = scheduler.previousClock = frameClock;
  scheduler.frameDelta = frameDelta;
  scheduler.collected = collected;
  scheduler.wheel.advance(frameClock);
  for (const runner of running) runner.since = clock;
}

/** How many trees come before the one that goes first in the next frame with a budget. */
export function readBookmark({ roster }: Scheduler<ScheduledRunner>): number {
  return roster.members.slice(0, roster.bookmark).filter(Boolean).length;
}

export function writeBookmark({ roster, runners }: Scheduler<ScheduledRunner>, count: number): void {
  roster.bookmark = count > 0 ? (runners[count]?.position ?? roster.members.length) : 0;
}

export function readSchedule(scheduler: Scheduler<ScheduledRunner>, runner: ScheduledRunner): Schedule {
  const { time, deltaTime, since, timer } = runner;
  if (!isSkipped(runner)) return { since };
  const due = timer && timer.bucket >= 0 ? timer.due : null;
  return { since: Math.max(since, scheduler.frameClock), skipped: [time, deltaTime, since, due] };
}

export function readPace({ pace }: ScheduledRunner): SavedPace {
  return [pace?.interval ?? 0, pace?.wait ?? 0];
}

/** For a tree that is not running. Once it is, `alignSchedule` takes the time that it is `owed`. */
export function writePace(
  scheduler: Scheduler<ScheduledRunner>,
  runner: ScheduledRunner,
  [interval, wait]: SavedPace,
  owed: number,
): void {
  runner.since = 0 - owed;
  scheduler.setInterval(runner, interval);
  if (runner.pace) runner.pace.wait = wait;
}

/** Undoes the rounding of a restored tree's `since`, so that its next `deltaTime` is exact. */
export function alignSchedule(scheduler: Scheduler<ScheduledRunner>, runner: ScheduledRunner, since?: number): void {
  if (runner.state !== 'running') return;
  if (since !== undefined || Math.abs(runner.since - scheduler.frameClock) < 1e-9)
    runner.since = since ?? scheduler.frameClock;
  scheduler.schedule(runner);
}

/** Has a restored tree be skipped as the saved one was, unless the restore gave it something to do. */
export function skipAgain(
  scheduler: Scheduler<ScheduledRunner>,
  runner: ScheduledRunner,
  skipped: Schedule['skipped'],
): void {
  if (!skipped || runner.state !== 'running' || runner.pace !== null || !prepareToSkip(runner)) return;
  [runner.time, runner.deltaTime, runner.since] = skipped;
  // A service that is new in the definition may be due before the saved timer.
  scheduler.skip(runner, skipped[3] ?? Infinity);
}

/** How far the tree's own clock is behind the scheduler's, for a running tree. */
export function lagOf(runner: ScheduledRunner): number {
  return runner.since - runner.time;
}
