/** What a task or a tree is doing, or how it ended. The plain strings work too. */
export const TaskStatus = {
  Inactive: 'inactive',
  Running: 'running',
  Success: 'success',
  Failure: 'failure',
} as const;
export type TaskStatus = (typeof TaskStatus)[keyof typeof TaskStatus];

/** The status of a task that finished by itself. */
export type TaskResult = 'success' | 'failure';

/** Which running tasks a changed condition may abort. The plain strings work too. */
export const AbortType = {
  None: 'none',
  /** The branch that the condition belongs to. */
  Self: 'self',
  /** The branches to its right. */
  LowerPriority: 'lowerPriority',
  Both: 'both',
} as const;
export type AbortType = (typeof AbortType)[keyof typeof AbortType];

/** Where a tree is in its life. */
export type TreeState = 'idle' | 'running' | 'paused' | 'finished' | 'error' | 'destroyed';

export function isActive({ state }: { readonly state: TreeState }): boolean {
  return state === 'running' || state === 'paused';
}
