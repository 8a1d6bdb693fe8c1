import type { Node } from './node';
import type { Status } from './status';

/** What a tracer is told, with the detail that comes with each. */
export interface Traces {
  /** A tick begins (true) or is over (false). */
  tick: boolean;
  /** `runner.state` has changed. */
  state: undefined;
  /** The state of all tasks has been replaced at once, by a swap or a reset. */
  swap: undefined;
  /** The tree has joined or left a squad. */
  squads: undefined;
  start: undefined;
  /** A leaf or a guard is about to be asked in a run. */
  update: undefined;
  /** Its result. */
  end: Status;
  /** The conditional, guard or parent that caused it, or null for the tree as a whole. */
  abort: Node | null;
  /** A watch was checked: its answer. */
  check: Status;
  /** A watch fired: its holder. */
  fire: Node;
  /** The task was to run, and could not. */
  wait: 'budget' | 'slowAbort';
  /** A debugger has answered in place of the task. */
  standIn: Status;
  /** The tasks that a debugger answers for have changed. */
  forcings: undefined;
  /** What the task has said with `context.because`. */
  reason: string;
  /** The task has read an expression: the clause that settled it, and what went into that, each as its text and value. */
  parts: {
    readonly text: string;
    readonly clause: readonly [text: string, value: unknown];
    readonly inputs: readonly (readonly [text: string, value: unknown])[];
  };
  /** The task's parent has read its priority or utility. */
  score: number;
  /** One of the task's considerations, and what it comes to with its weight. */
  consideration: readonly [consideration: object, part: number];
  /** `pickBest` has scored a candidate, or has passed over it for this reason. */
  candidate: readonly [candidate: unknown, verdict: number | 'filtered' | 'claimed'];
  /** The candidate that `pickBest` has chosen, if any. */
  pick: unknown;
  event: { name: string; args: readonly unknown[] };
  /** Unless the tree has failed by now, a `catchError` has taken it. */
  error: Error;
}
