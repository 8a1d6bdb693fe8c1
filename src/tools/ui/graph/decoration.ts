export type Outcome = 'running' | 'success' | 'failure' | 'aborted';

export interface Problem {
  readonly severity: 'warning' | 'error';
  readonly text: string;
}

/** What a graph shows on a task beyond its definition. A task is redrawn when a field is no longer `===`. */
export interface Decoration {
  readonly outcome?: Outcome;
  /** The outcome is from before its parent's latest run. */
  readonly isStale?: boolean;
  /** Its watch is being checked. */
  readonly isWatching?: boolean;
  readonly hasBreakpoint?: boolean;
  /** The result that the inspector makes it give. */
  readonly forced?: 'success' | 'failure';
  /** The latest priority or utility that its parent read. */
  readonly score?: number;
  /** For a state machine: the place in its list of the transition that it took last, and the index of the state that it left. */
  readonly taken?: number;
  readonly takenFrom?: number;
  /** While a profile is shown: its cost and runs as a short text, which takes the place of the caption. */
  readonly cost?: string;
  /** Its cost beside that of the costliest task, from 0 to 1. */
  readonly heat?: number;
  /** In an editor: it has room for another child, which can be pulled from its `data-port`. */
  readonly hasPort?: boolean;
  /** In an editor, for a variant: whether the task is its base's, a changed one of those, or its own. */
  readonly descent?: 'inherited' | 'overridden' | 'own';
  /** In an editor that is attached to a game: the agent's task is not the same as this one, or it has none. */
  readonly difference?: 'changed' | 'new';
  readonly problems?: readonly Problem[];
}

export const OUTCOME_WORDS = { running: 'running', success: 'succeeded', failure: 'failed', aborted: 'aborted' };
