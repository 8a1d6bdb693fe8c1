import type { TreeState } from '../common/status';
import { TOLERANCE } from '../common/time';
import { Flag } from '../engine/bits';
import { Runner } from '../engine/runner';
import { canSkip } from '../engine/sleep';
import { tick } from '../engine/tick';
import { Roster } from './roster';
import { Timer, TimerWheel } from './timer-wheel';

/** A runner with what the scheduler keeps about it. */
export class ScheduledRunner extends Runner {
  position = 0;
  /**
   * While the tree runs, the scheduler's clock up to which it has been given its time.
   * Otherwise, minus the time that it is still owed.
   */
  since = 0;
  timer: Timer<ScheduledRunner> | null = null;
}

/** Decides which trees tick, and with how much time. A sleeping tree is skipped, and its clock caught up on demand. */
export class Scheduler {
  readonly roster = new Roster<ScheduledRunner>();
  /** All the time that the manager was given. */
  clock = 0;
  /** The part of it that came after the latest frame, summed apart so that it stays exact. */
  collected = 0;
  /** The position of the tree whose turn it is. Between frames, past the end. */
  private turn = Infinity;
  // The clock at the latest frame and the one before, and the time that each of them handed out.
  private frameClock = 0;
  private frameDelta = 0;
  private previousClock = 0;
  private previousDelta = 0;
  private readonly wheel = new TimerWheel<ScheduledRunner>((runner) => this.rouse(runner));

  get isInFrame(): boolean {
    return this.turn !== Infinity;
  }

  collect(seconds: number): void {
    this.clock += seconds;
    this.collected += seconds;
  }

  /** For a roster whose trees have all been destroyed: goes on as if `collected` had come since the latest frame. */
  restart(collected: number): void {
    this.frameClock = this.previousClock = this.clock;
    this.collected = 0;
    this.collect(collected);
  }

  /** The time that a tree has been given and has not yet ticked with. */
  owedTo(runner: ScheduledRunner): number {
    if (runner.state !== 'running') return 0 - runner.since;
    return runner.since === this.frameClock ? this.collected : this.clock - runner.since;
  }

  /** Undoes the rounding of a restored tree's `since`, so that its next `deltaTime` is exact. */
  align(runner: ScheduledRunner): void {
    if (runner.state === 'running' && Math.abs(runner.since - this.frameClock) < 1e-9) runner.since = this.frameClock;
  }

  /** Ticks every running tree that is awake, in spawn order. */
  frame(): void {
    const { roster, clock, collected, frameClock } = this;
    this.previousClock = frameClock;
    this.previousDelta = this.frameDelta;
    this.frameClock = clock;
    this.frameDelta = collected;
    this.collected = 0;
    this.turn = -1;
    this.wheel.advance(clock);
    const end = roster.members.length;
    try {
      for (let turn = roster.nextActive(0, end); turn < end; turn = roster.nextActive(turn + 1, end)) {
        const runner = roster.members[turn]!;
        this.turn = turn;
        this.tick(runner, runner.since === frameClock ? collected : clock - runner.since);
      }
    } finally {
      this.turn = Infinity;
    }
    roster.tidy();
  }

  /** Ticks one running tree out of turn, with the time that it is owed and `seconds` more. */
  tickNow(runner: ScheduledRunner, seconds: number): void {
    if (runner.flags & Flag.Skipped) this.rouse(runner);
    this.tick(runner, this.owedTo(runner) + seconds);
  }

  private tick(runner: ScheduledRunner, deltaTime: number): void {
    runner.since = this.clock;
    tick(runner, runner.time + deltaTime, deltaTime);
    if ((runner.flags & Flag.Awake) === 0 && runner.state === 'running' && canSkip(runner)) this.skip(runner);
  }

  private skip(runner: ScheduledRunner): void {
    runner.flags |= Flag.Skipped;
    this.roster.deactivate(runner);
    if ((runner.flags & Flag.Timed) === 0 || runner.wakeTime === Infinity) return;
    // A little early, to be safe from rounding: a tick too many cannot be observed.
    const due = runner.since + (runner.wakeTime - runner.time) - 2 * TOLERANCE;
    this.wheel.set((runner.timer ??= new Timer(runner)), due);
  }

  catchUp(runner: ScheduledRunner): void {
    const hasHadTurn = runner.position <= this.turn;
    const clock = hasHadTurn ? this.frameClock : this.previousClock;
    if (clock < runner.since) return;
    const delta = hasHadTurn ? this.frameDelta : this.previousDelta;
    const missed = clock - runner.since;
    if (missed === 0 && delta > 0) return;
    runner.deltaTime = missed < delta - TOLERANCE ? missed : delta;
    runner.time += missed;
    runner.since = clock;
  }

  rouse(runner: ScheduledRunner): void {
    this.catchUp(runner);
    runner.flags &= ~Flag.Skipped;
    if (runner.timer !== null) this.wheel.cancel(runner.timer);
    this.roster.activate(runner);
  }

  stateChanged(runner: ScheduledRunner, previous: TreeState): void {
    if (runner.state === 'running') {
      runner.since += this.clock;
      runner.flags |= Flag.Awake;
      this.roster.activate(runner);
    } else if (previous === 'running') {
      if (runner.flags & Flag.Skipped) this.rouse(runner);
      runner.since -= this.clock;
      this.roster.deactivate(runner);
    }
    if (runner.state !== 'destroyed') return;
    this.roster.remove(runner);
    if (!this.isInFrame) this.roster.tidy();
  }
}
