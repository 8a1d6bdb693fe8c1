// A value that is worked out each time it is read. It carries its own code, so a game that makes none ships none.
import { BRAND, brandOf } from '../common/brand';
import { describe } from '../common/text';
import type { Cell } from './cell';
import type { ParamType } from './value-types';
import { isVariable, type Value, type VariableKey } from './variable';

/** The higher layers add `context` to it: the type of the second argument of a tree's functions. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars
export interface ContextKinds<Agent, World> {}

type ContextOf<Agent, World> = ContextKinds<Agent, World>['context'];

/** A function that any input param takes in place of a value. Make one with `computed`. */
export interface Computed<T, Agent = unknown, World = unknown> {
  (agent: Agent, context: ContextOf<Agent, World>): T;
  /** An expression's text. */
  readonly name: string;
  /** For the type checker only. */
  readonly '~computed': T;
  /** @internal The variables that it is known to read. A tree that uses it declares them. */
  readonly reads: readonly VariableKey[];
  /** @internal False if its value depends on `reads` alone. A watch then observes those, and lets its tree sleep. */
  readonly isPolled: boolean;
  /** @internal What stands in the field of a task's param, which states this `type`. */
  cellFor(task: object, type: ParamType | undefined): Pick<Cell, 'key' | 'value'>;
}

/** A computed value as the engine sees it. */
export type AnyComputed = Computed<unknown> & ((agent: unknown, context: unknown) => unknown);

/** What an input takes: a constant, a variable or a computed value. */
export type Input<T, Agent = never, World = never> = Value<T> | Computed<T, Agent, World>;

/** What a computed value is made of. */
export interface ComputedParts<T> extends Pick<Computed<T>, 'name' | 'reads' | 'isPolled'> {
  /**
   * A new function, which itself becomes the computed value. It gets `(agent, context)`, or `(subject, agent, context)`
   * where a candidate comes first. It reads variables with `context.get`, so that names follow a subtree's `bind`.
   */
  readonly evaluate: (...args: never[]) => T;
}

/**
 * Makes a value for any input param, which is worked out each time the task reads it:
 * `.wait(computed((npc) => npc.patience * 2))`. A watch that is given one is checked in every tick.
 */
export function computed<T, Agent = unknown, World = unknown>(
  evaluate: (agent: Agent, context: ContextOf<Agent, World>) => T,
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

export function makeComputed<T>({ name, reads, isPolled, evaluate }: ComputedParts<T>): Computed<T> {
  const key = Object.defineProperty(evaluate, 'name', { value: name }) as unknown as AnyComputed;
  const members: Pick<Computed<T>, 'reads' | 'isPolled' | 'cellFor'> = {
    reads,
    isPolled,
    cellFor: (task, type) => new ComputedCell(key, type === 'function' ? null : (task as Reader)) as never,
  };
  return Object.freeze(Object.assign(key, members, { [BRAND]: 'variable', scope: 'tree' })) as Computed<T>;
}

export function isComputed(value: unknown): value is AnyComputed {
  return typeof value === 'function' && isVariable(value);
}

interface Reader {
  readonly agent: unknown;
  readonly context: unknown;
}

/** It asks the task whom it works for, so it serves a shared task too. A param that takes a function has no `reader`. */
class ComputedCell {
  constructor(
    readonly key: AnyComputed,
    private readonly reader: Reader | null,
  ) {}

  get value(): unknown {
    const { key, reader } = this;
    return reader ? key(reader.agent, reader.context) : key;
  }

  set value(_: unknown) {
    throw new TypeError('A computed value cannot be written to.');
  }
}
