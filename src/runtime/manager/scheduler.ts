import type { TreeState } from '../common/status';
import { LONG_TIME, TOLERANCE } from '../common/time';
import { tickQuickly } from '../engine/short-cuts';
import { prepareToSkip } from '../engine/skipping';
import { prefetch } from '../engine/state/prefetch';
import { advanceClock, Runner } from '../engine/state/runner';
import { isAwake, isSkipped, setSkipped, stayAwake, timerOf } from '../engine/state/tree-flags';
import type { FrameBudget } from './frame-budget';
import type { Pace } from './pace';
import { Roster } from './roster';
import { Timer, TimerWheel } from './timer-wheel';

/** A smaller crowd stays in the processor's cache from one frame to the next. */
const LEAST_PREFETCHED = 2500;

/**
 * A runner with what the scheduler keeps about it. Only this file and the two `schedule-` files use these fields.
 * While the tree runs, its `since` is the scheduler's clock up to which it has been given its time. Otherwise it is minus
 * the time that it is still owed.
 */
export class ScheduledRunner extends Runner {
  position = 0;
  timer: Timer<ScheduledRunner> | null = null;
  /** Null for a tree that ticks in every frame. */
  pace: Pace | null = null;
}

/**
 * Decides which trees tick, and with how much time. A sleeping tree is skipped, and its clock caught up on demand.
 * A tree with an interval of its own is never skipped that way, since its `deltaTime` depends on when it ticks.
 */
export class Scheduler<Scheduled extends ScheduledRunner> {
  readonly roster = new Roster<Scheduled>();
  /** All the time that the manager was given. */
  clock = 0;
  /** What rounding has left out of `clock`. It goes into the next sum, so that the clock does not drift. */
  carry = 0;
  /** The part of the clock that came after the latest frame, summed apart so that it stays exact. */
  collected = 0;
  isInFrame = false;
  /** Whether any tree has had an interval of its own. */
  private hasPaces = false;
  /** The position at which this frame began, and that of the tree whose turn it is: -1 before the first. */
  private firstTurn = 0;
  private turn = -1;
  // The clock at the latest frame and the one before, and the time that each of them handed out.
  frameClock = 0;
  frameDelta = 0;
  previousClock = 0;
  previousDelta = 0;
  /** It is only kept so that the reads of `prefetch` are. */
  prefetched = 0;
  readonly wheel = new TimerWheel<ScheduledRunner>((runner) => this.stopSkipping(runner));

  constructor(readonly isStaggered: boolean) {}

  /** The trees that are not destroyed, in spawn order. */
  get runners(): Scheduled[] {
    return this.roster.members.filter((runner) => runner !== null);
  }

  collect(seconds: number): void {
    const { clock } = this;
    const added = seconds + this.carry;
    this.clock += added;
    if (clock > LONG_TIME) this.carry = added - (this.clock - clock);
    this.collected += seconds;
  }

  /** The time that a tree has been given and has not yet ticked with. */
  owedTo(runner: ScheduledRunner): number {
    if (runner.state !== 'running') return 0 - runner.since;
    const hasCaughtUp = runner.since === this.frameClock || (isSkipped(runner) && runner.since < this.frameClock);
    return hasCaughtUp ? this.collected : this.clock - runner.since;
  }

  intervalOf(runner: ScheduledRunner): number {
    return runner.pace?.interval ?? 0;
  }

  setInterval(runner: ScheduledRunner, interval: number): void {
    if (interval === this.intervalOf(runner)) return;
    // Each staggered tree gets its own place within the interval. The golden ratio spreads any run of spawn numbers evenly.
    const share = this.isStaggered ? (runner.serial * 0.6180339887498949) % 1 : runner.ticks !== 0 ? 1 : 0;
    runner.pace = interval > 0 ? { interval, wait: share * interval } : null;
    this.hasPaces = true;
    if (runner.state === 'running') this.schedule(runner);
  }

  /** Has the next frame tick the trees with intervals of their own too. */
  waiveIntervals(): void {
    if (!this.hasPaces) return;
    for (const runner of this.roster.members) if (runner?.pace && runner.state === 'running') this.stopSkipping(runner);
  }

  /** Ticks every running tree that is awake and due: in spawn order, from wherever a budget ended the frame before. */
  frame(budget?: FrameBudget): void {
    const { roster } = this;
    this.previousClock = this.frameClock;
    this.previousDelta = this.frameDelta;
    this.frameClock = this.clock;
    this.frameDelta = this.collected;
    this.collected = 0;
    this.firstTurn = budget ? roster.bookmark : 0;
    this.turn = -1;
    this.isInFrame = true;
    try {
      this.wheel.advance(this.clock);
      const end = roster.members.length;
      if (budget) this.tickWithin(budget, end);
      else this.tickAll(end);
    } finally {
      this.isInFrame = false;
    }
    roster.tidy();
  }

  private tickAll(end: number): void {
    const { roster } = this;
    let fetched = end < LEAST_PREFETCHED ? end : 0;
    for (let turn = roster.nextActive(0, end); turn < end; turn = roster.nextActive(turn + 1, end)) {
      if (turn >= fetched) {
        fetched = (turn | 31) + 1;
        // Trees that were spawned together tend to be alike, so the first speaks for its batch.
        const hasLongChain = roster.members[turn]!.slots.length > 0;
        if (hasLongChain) this.prefetched = prefetch(roster.members, turn & ~31, roster.active[turn >> 5]);
      }
      this.takeTurn(turn);
    }
  }

  private tickWithin({ maxTrees = Infinity, maxTime = Infinity, clock }: FrameBudget, end: number): void {
    const { roster, firstTurn } = this;
    const deadline = (clock?.() ?? 0) + maxTime;
    let count = 0;
    for (let lap = 0, turn = firstTurn; lap < 2; lap++, turn = 0, end = firstTurn) {
      while ((turn = roster.nextActive(turn, end)) < end) {
        roster.bookmark = turn;
        if (count++ > 0 && (count > maxTrees || (clock !== undefined && clock() >= deadline))) return;
        this.takeTurn(turn++);
      }
    }
    roster.bookmark = 0;
  }

  private takeTurn(turn: number): void {
    const runner = this.roster.members[turn]!;
    this.turn = turn;
    advanceClock(runner, this);
    this.tick(runner);
  }

  /** Ticks one running tree out of turn, with the time that it is owed and `seconds` more. */
  tickNow(runner: ScheduledRunner, seconds: number): void {
    this.stopSkipping(runner);
    runner.deltaTime = this.owedTo(runner) + seconds;
    runner.time += runner.deltaTime;
    runner.since = this.clock;
    this.tick(runner);
  }

  private tick(runner: ScheduledRunner): void {
    tickQuickly(runner);
    if (!isAwake(runner) || (this.hasPaces && runner.pace !== null)) this.rest(runner);
  }

  private rest(runner: ScheduledRunner): void {
    if (runner.state !== 'running') return;
    const { pace } = runner;
    if (pace !== null) {
      // A staggered tree makes up for being late, or one long frame would bring the whole crowd into step.
      const late = this.isStaggered ? Math.max(0, runner.deltaTime - pace.wait) : 0;
      pace.wait = pace.interval - (late % pace.interval);
      this.schedule(runner);
    } else if (prepareToSkip(runner)) this.skip(runner, Infinity);
  }

  /** Stops ticking a tree until its timer is due, or the clock reaches `latest`. */
  skip(runner: ScheduledRunner, latest: number): void {
    setSkipped(runner, true);
    this.roster.deactivate(runner);
    // The timer is a little early, to be safe from rounding. A tick too many cannot be observed.
    const due = Math.min(latest, runner.since + (timerOf(runner) - runner.time) - 2 * TOLERANCE);
    if (due === Infinity) return;
    (runner.timer ??= new Timer(runner)).due = due;
    this.wheel.set(runner.timer);
  }

  /** Has a running tree tick as soon as its interval allows. */
  schedule(runner: ScheduledRunner): void {
    this.stopSkipping(runner);
    if (runner.pace === null) return;
    (runner.timer ??= new Timer(runner)).due = runner.since + runner.pace.wait - TOLERANCE;
    if (runner.timer.due <= this.clock) return;
    this.roster.deactivate(runner);
    this.wheel.set(runner.timer);
  }

  /** The time that a skipped tree would have, had it been ticked. */
  timeOf(runner: ScheduledRunner): number {
    return runner.time + Math.max(0, (this.hasHadTurn(runner) ? this.frameClock : this.previousClock) - runner.since);
  }

  /** The `deltaTime` that a skipped tree would have, had it been ticked. */
  deltaTimeOf(runner: ScheduledRunner): number {
    const missed = (this.hasHadTurn(runner) ? this.frameClock : this.previousClock) - runner.since;
    const delta = this.hasHadTurn(runner) ? this.frameDelta : this.previousDelta;
    if (missed < 0 || (missed === 0 && delta > 0)) return runner.deltaTime;
    return missed < delta - TOLERANCE ? missed : delta;
  }

  /** Whether the latest frame has got past this tree. */
  private hasHadTurn({ position }: ScheduledRunner): boolean {
    const { firstTurn, turn } = this;
    const isFromFirst = position >= firstTurn;
    const isUpToTurn = position <= turn;
    return !this.isInFrame || (turn < 0 || turn >= firstTurn ? isFromFirst && isUpToTurn : isFromFirst || isUpToTurn);
  }

  stopSkipping(runner: ScheduledRunner): void {
    if (isSkipped(runner)) {
      runner.deltaTime = this.deltaTimeOf(runner);
      runner.time = this.timeOf(runner);
      runner.since = Math.max(runner.since, this.hasHadTurn(runner) ? this.frameClock : this.previousClock);
    }
    setSkipped(runner, false);
    if (runner.timer !== null) this.wheel.cancel(runner.timer);
    this.roster.activate(runner);
  }

  stateChanged(runner: ScheduledRunner, previous: TreeState): void {
    if (runner.state === 'running') {
      runner.since += this.clock;
      stayAwake(runner);
      this.schedule(runner);
    } else if (previous === 'running') {
      this.stopSkipping(runner);
      runner.since -= this.clock;
      this.roster.deactivate(runner);
    }
    if (runner.state !== 'destroyed') return;
    this.roster.remove(runner);
    if (!this.isInFrame) this.roster.tidy();
  }
}
