// Copies what the scheduler knows to a tape, and puts it back, for rollback. These are not methods of the scheduler,
// so that a game without rollback does not ship them.
import type { Tape } from '../common/tape';
import type { Pace } from './pace';
import type { ScheduledRunner, Scheduler } from './scheduler';
import { Timer } from './timer-wheel';

export function copySchedule(scheduler: Scheduler<ScheduledRunner>, tape: Tape): void {
  const { roster, wheel } = scheduler;
  tape.writeNumber(scheduler.clock);
  tape.writeNumber(scheduler.carry);
  tape.writeNumber(scheduler.collected);
  tape.writeNumber(scheduler.frameClock);
  tape.writeNumber(scheduler.frameDelta);
  tape.writeNumber(scheduler.previousClock);
  tape.writeNumber(scheduler.previousDelta);
  tape.writeNumber(wheel.time);
  tape.write(roster.bookmark);
  tape.write(roster.gaps);
  tape.write(roster.active.length);
  tape.writeInts(roster.active, 0, roster.active.length);
  tape.write(roster.members.length);
  for (const runner of roster.members) {
    tape.write(runner);
    if (runner === null) continue;
    tape.write(runner.pace);
    if (runner.pace !== null) tape.writeNumber(runner.pace.wait);
    const hasTimer = runner.timer !== null && runner.timer.bucket >= 0;
    tape.write(hasTimer);
    if (hasTimer) tape.writeNumber(runner.timer!.due);
  }
}

export function putScheduleBack(scheduler: Scheduler<ScheduledRunner>, tape: Tape): void {
  const { roster, wheel } = scheduler;
  const { members } = roster;
  for (const runner of members) if (runner?.timer) wheel.cancel(runner.timer);
  scheduler.clock = tape.readNumber();
  scheduler.carry = tape.readNumber();
  scheduler.collected = tape.readNumber();
  scheduler.frameClock = tape.readNumber();
  scheduler.frameDelta = tape.readNumber();
  scheduler.previousClock = tape.readNumber();
  scheduler.previousDelta = tape.readNumber();
  wheel.time = tape.readNumber();
  roster.bookmark = tape.read();
  roster.gaps = tape.read();
  const words = tape.read<number>();
  if (roster.active.length !== words) roster.active = new Int32Array(words);
  tape.readInts(roster.active, 0, words);
  const count = tape.read<number>();
  if (members.length > count) members.length = count;
  for (let position = 0; position < count; position++) {
    const runner = (members[position] = tape.read<ScheduledRunner | null>());
    if (runner === null) continue;
    runner.position = position;
    runner.pace = tape.read<Pace | null>();
    if (runner.pace !== null) runner.pace.wait = tape.readNumber();
    if (!tape.read<boolean>()) continue;
    (runner.timer ??= new Timer(runner)).due = tape.readNumber();
    wheel.set(runner.timer);
  }
}
