import { param, type Param } from '../runtime/definition/param';
import type { EntityId, Target } from './agent';

/** A point, something with a position, an entity, or a function of the agent and the context that gives one of those. */
export type AnyTarget = Target | EntityId | ((agent: never, context: never) => Target | EntityId);

// One object for all tasks, since a param keeps its options.
const TARGET = {
  type: 'any',
  description: 'A point, something with a position, an entity id, or a function that gives one.',
} as const;

export function targetParam(): Param<AnyTarget, true> {
  return param.required<AnyTarget>(TARGET);
}
