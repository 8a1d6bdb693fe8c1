import type { Ranking } from '../recording/ranking-tap';

/** Why a task is, or is not, running. */
export type Reason =
  | 'running'
  /** It ran when its turn last came, with this result. */
  | 'succeeded'
  | 'failed'
  | 'aborted'
  /** A sibling of the task, or of one of its ancestors, kept the turn from coming. */
  | 'siblingFailed'
  | 'siblingSucceeded'
  | 'siblingRunning'
  | 'guardClosed'
  | 'coolingDown'
  /** A parent did not start it for a reason of its own, as `delay`, `limit` and `semaphore` have. */
  | 'heldByParent'
  | 'disabled'
  | 'outOfBudget'
  | 'slowAbort'
  /** The tree is idle, paused, finished, halted by an error or destroyed, or has not ticked yet. */
  | 'treeNotRunning'
  /** What decided it happened while the recorder was not looking. */
  | 'notRecorded';

/** What `explain` found. */
export interface Explanation {
  readonly reason: Reason;
  /** For people. Its wording may change, so programs go by the other fields. */
  readonly text: string;
  /** The id of the task that is the cause: the conditional that failed, the guard, the running sibling. */
  readonly cause?: string;
  /** For `'coolingDown'`, the seconds until it opens. It is 0 if that has passed, and nothing has tried it since. */
  readonly secondsLeft?: number;
  /** What the task said with `context.because` when it last answered. */
  readonly because?: string;
  /** The sentences of `text` that tell how expressions came out: "ammo > 0 is false: ammo is 0." */
  readonly parts?: readonly string[];
  /**
   * For a running state machine and its states: the machine's id, and indexes into its `transitions`. `taken` led to the
   * current state. Those `waiting` lead on from it, and for a task of another state they are the ones that lead there.
   */
  readonly transitions?: { readonly machine: string; readonly taken?: number; readonly waiting: readonly number[] };
  /** For a claim that `text` says is kept from its thing: the `serial` and label of each holder, up to 64 of them. */
  readonly holders?: readonly (readonly [serial: number, label: string])[];
  /** The result that a debugger is forcing on the task. */
  readonly forced?: 'success' | 'failure';
  /** The latest priorities or utilities, highest first, of the selector that decides about the task or that it is. */
  readonly scores?: readonly (readonly [task: string, score: number])[];
  /** For a `pickBest`, its best candidates in its latest pick. For a `utility` with considerations, what each came to. */
  readonly ranking?: Ranking;
}
