// Copies what the engine knows of one agent to a tape, and puts it back, for rollback. It calls no hook.
// The objects that a runner points at are written by reference: their contents are the caller's to copy.
import { RandomStream } from '../../common/random';
import type { Tape } from '../../common/tape';
import type { Program } from '../program/program';
import { Flag, Header } from './layout';
import { moveBlock } from './pool';
import type { Runner } from './runner';
import { runIdOf, setRunId } from './task-state';

export function copyRunner(runner: Runner, tape: Tape): void {
  tape.write(runner.program);
  tape.writeInts(runner.ints, runner.base - Header.Size, runner.program.pool.size);
  tape.write(runner.flags);
  tape.write(runner.state);
  tape.write(runner.status);
  tape.write(runner.watchCount);
  tape.write(runner.resumeAt);
  tape.write(runner.slots);
  tape.write(runner.settings);
  tape.write(runner.error);
  tape.write(runner.context);
  const random = runner.randomStream;
  tape.write(random !== null);
  if (random === null) return;
  tape.writeNumber(random.a);
  tape.writeNumber(random.b);
  tape.writeNumber(random.c);
  tape.writeNumber(random.counter);
}

/** It gives a block to a runner that has been destroyed since, or has been swapped to another program. */
export function putRunnerBack(runner: Runner, tape: Tape): void {
  const program = tape.read<Program>();
  const hasBlock = runner.state !== 'destroyed' && runner.program === program;
  if (runner.state === 'destroyed') program.pool.assign(runner);
  else if (!hasBlock) moveBlock(runner, runner.program.pool, program.pool);
  runner.program = program;

  // Work that began after the checkpoint may still call back, and tells by the run's id that it is late.
  // So the ids of the tasks that can have such work only go on.
  const { unresumable } = program;
  for (let at = 0; at < unresumable.length; at++) laterRunIds[at] = hasBlock ? runIdOf(runner, unresumable[at]) + 1 : 0;
  tape.readInts(runner.ints, runner.base - Header.Size, program.pool.size);
  for (let at = 0; at < unresumable.length; at++) {
    setRunId(runner, unresumable[at], laterRunIds[at] || (unusedRunId += RUN_ID_STEP));
  }

  runner.flags = (tape.read<number>() & ~Flag.Traced) | (runner.flags & Flag.Traced);
  runner.state = tape.read();
  runner.status = tape.read();
  runner.watchCount = tape.read();
  runner.resumeAt = tape.read();
  runner.current = 0;
  runner.slots = tape.read();
  runner.settings = tape.read();
  runner.error = tape.read();
  runner.context = tape.read<Runner['context']>() ?? runner.context;
  runner.extras?.slowAborts?.clear();
  // A stream that has been made since is kept and started again, because the game may hold its function.
  if (!tape.read<boolean>())
    return runner.randomStream?.write(new RandomStream(runner.host.seed, runner.serial).read());
  const { random } = runner;
  random.a = tape.readNumber() | 0;
  random.b = tape.readNumber() | 0;
  random.c = tape.readNumber() | 0;
  random.counter = tape.readNumber() | 0;
}

const laterRunIds: number[] = [];
/** For a task whose latest id went with its block. The step is a prime far above the starts between two rewinds. */
let unusedRunId = 0;
const RUN_ID_STEP = 1_000_003;
