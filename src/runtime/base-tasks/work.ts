// Work in flight: a promise, a generator or a callback that outlasts the tick in which it began.
import type { Blackboard } from '../blackboard/blackboard';
import { Cell } from '../blackboard/cell';
import { ScopedBlackboard } from '../blackboard/scoped-blackboard';
import type { VariableKey } from '../blackboard/variable';
import { journalled } from '../common/journal';
import { RandomStream } from '../common/random';
import { param, type Param } from '../definition/param';
import { blackboardOf, RunnerContext } from '../engine/context';
import { nodeOf, runnerOf } from '../engine/link';
import { isBusy } from '../engine/state/tree-flags';

/** What work that was under way at a save does after the load: it starts from its beginning, or its task fails. */
export type InFlight = 'restart' | 'fail';

/** Registries describe the param, so that a game does not ship the text. */
const IN_FLIGHT_OPTIONS = { choices: ['restart', 'fail'] };

export function inFlightParam(): Param<InFlight | undefined> {
  return param<InFlight | undefined>(undefined, IN_FLIGHT_OPTIONS);
}

/** Late work sets and clears a cell that nothing reads. */
class WorkBlackboard extends ScopedBlackboard {
  constructor(
    outer: Blackboard,
    readonly work: WorkContext,
  ) {
    super(outer, new Map());
  }

  override cell(key: VariableKey | string): Cell {
    return this.work.isLate ? new Cell() : super.cell(key);
  }
}

/** The context of one run's work. Once that run has been aborted or rewound, it can still read, but changes nothing. */
export class WorkContext extends RunnerContext {
  #isFinished = false;
  readonly #task: { readonly runId: number };
  readonly #runId: number;
  #board: WorkBlackboard | undefined;
  #random: (() => number) | undefined;
  #lateStream: RandomStream | undefined;

  constructor(task: { readonly runId: number }) {
    super(runnerOf(task));
    this.#task = task;
    this.#runId = task.runId;
  }

  /** Whether its run is the task's current one. */
  get isCurrent(): boolean {
    return this.#task.runId === this.#runId;
  }

  /** The work has given its result. What it left running may go on writing, unless a rewind goes back to before now. */
  finish(): void {
    this.#isFinished = true;
    journalled((isOn) => (this.#isFinished = isOn));
  }

  /** The task's own `onEnd` may still clean up through it. */
  get isLate(): boolean {
    const { runner } = this;
    if (this.#isFinished || this.isCurrent) return false;
    return !(this.#task.runId === 0 && isBusy(runner) && runner.program.nodes[runner.current] === nodeOf(this.#task));
  }

  override get blackboard(): Blackboard {
    // A swap may have changed the bindings around the task.
    const outer = blackboardOf(runnerOf(this.#task), nodeOf(this.#task));
    return this.#board?.outer === outer ? this.#board : (this.#board = new WorkBlackboard(outer, this));
  }

  /** A draw would move the tree's stream on, so late work has its own. */
  override get random(): () => number {
    return (this.#random ??= () =>
      (this.isLate ? (this.#lateStream ??= new RandomStream(this.#runId, -1)) : this.runner.random).next());
  }

  override send(key: { readonly name: string } | string, ...args: unknown[]): void {
    if (!this.isLate) super.send(key, ...args);
  }
}
