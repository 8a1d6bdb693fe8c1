import { makeComputed, type ComputedInput, type ComputedValue } from '../blackboard/computed';
import type { Readable, Value } from '../blackboard/variable';
import { brandOf } from '../common/brand';
import { describe } from '../common/text';
import type { Context } from './context';

/** A function that any input param takes in place of a value. Make one with `computed`. */
export type Computed<T, Agent = unknown, World = unknown> = ComputedValue<T, Agent, Context<Agent, World>>;

/** What an input takes: a constant, a variable or a computed value. */
export type Input<T, Agent = unknown, World = unknown> = Value<T> | ComputedFor<T, Agent, World>;

/** A computed value, as an input takes it. */
export type ComputedFor<T, Agent, World> = ComputedInput<T, Agent, Context<Agent, World>>;

/** An input that takes no constant. */
export type Varying<T, Agent, World> = Readable<T> | ComputedFor<T, Agent, World>;

/**
 * Makes a value for any input param, which is worked out each time the task reads it:
 * `.wait(computed((npc) => npc.patience * 2))`. A watch that is given one is checked in every tick.
 */
export function computed<T, Agent = unknown, World = unknown>(
  evaluate: (agent: Agent, context: Context<Agent, World>) => T,
): Computed<T, Agent, World> {
  if (typeof evaluate !== 'function') throw new TypeError(`computed() takes a function, not ${describe(evaluate)}.`);
  return makeComputed({
    // Saves know a task by its params, so this is not the function's own name, which minifiers change.
    name: 'computed',
    reads: [],
    isPolled: true,
    evaluate: (first: never, second: never, third: never) =>
      third !== undefined && brandOf(third) === 'context' ? evaluate(second, third) : evaluate(first, second),
  });
}
