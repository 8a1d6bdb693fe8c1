// What the abort types of a tree mean. The engine and the tools both ask here, each about its own form of the tree.
import type { AbortType } from '../common/status';
import type { TaskKind } from './task-spec';

/** A task in any form of a tree. */
export interface Scoped<Task> {
  readonly parent: Task | null;
  readonly kind: TaskKind;
  readonly abort: AbortType;
}

/** Which tasks may hold the watch of a conditional or a guard, and so have their running child aborted by it. */
export interface AbortScope<Task> {
  readonly owner: Task;
  /** Whether the owner may. */
  readonly abortsSelf: boolean;
  /** The composites above the owner may, up to and including this one. If it is the owner, none may. */
  readonly reach: Task;
}

export function abortsSelf(abort: AbortType): boolean {
  return abort === 'self' || abort === 'both';
}

export function abortsLowerPriority(abort: AbortType): boolean {
  return abort === 'lowerPriority' || abort === 'both';
}

export function compositeAbove<Task extends Scoped<Task>>({ parent }: Task): Task | null {
  while (parent && parent.kind !== 'composite') parent = parent.parent;
  return parent;
}

/** The task whose abort type applies: for a conditional the nearest composite above it, and for a guard itself. */
export function ownerOf<Task extends Scoped<Task>>(task: Task): Task | null {
  return task.kind === 'guard' ? task : task.kind === 'conditional' ? compositeAbove(task) : null;
}

/** Null for a task that records no watch. */
export function abortScopeOf<Task extends Scoped<Task>>(task: Task): AbortScope<Task> | null {
  const owner = ownerOf(task);
  if (!owner || owner.abort === 'none') return null;
  let reach = owner;
  for (let above; abortsLowerPriority(reach.abort) && (above = compositeAbove(reach));) reach = above;
  return { owner, abortsSelf: abortsSelf(owner.abort), reach };
}
