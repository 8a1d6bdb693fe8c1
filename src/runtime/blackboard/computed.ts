// A value that is worked out each time it is read. It carries its own code, so a game that makes none ships none.
import { BRAND } from '../common/brand';
import type { Cell } from './cell';
import type { ParamType } from './value-types';
import { isVariable, type VariableKey } from './variable';

/** What an input knows a computed value by. With a call signature here, a plain function beside it would lose its arguments' types. */
export interface ComputedInput<T, Agent, Context> {
  /** An expression's text. */
  readonly name: string;
  /** For the type checker only. */
  readonly '~computed': (agent: Agent, context: Context) => T;
}

/** A function that can be read as a variable. `Computed` is this with the type of the context filled in. */
export interface ComputedValue<T, Agent = unknown, Context = unknown> extends ComputedInput<T, Agent, Context> {
  (agent: Agent, context: Context): T;
  /** @internal The variables that it is known to read. A tree that uses it declares them. */
  readonly reads: readonly VariableKey[];
  /** @internal False if its value depends on `reads` alone. A watch then observes those, and lets its tree sleep. */
  readonly isPolled: boolean;
  /** @internal What stands in the field of a task's param, which states this `type`. */
  cellFor(task: object, type: ParamType | undefined): Pick<Cell, 'key' | 'value'>;
}

/** A computed value as the engine sees it. */
export type AnyComputed = ComputedValue<unknown>;

/** What a computed value is made of. */
export interface ComputedParts<T> {
  readonly name: string;
  readonly reads: readonly VariableKey[];
  readonly isPolled: boolean;
  /**
   * A new function, which itself becomes the computed value. It gets `(agent, context)`, or `(subject, agent, context)`
   * where a candidate comes first. It reads variables with `context.get`, so that names follow a subtree's `bind`.
   */
  readonly evaluate: (...args: never[]) => T;
}

/** What `computed` and expressions are both made with. */
export function makeComputed<T>({ name, reads, isPolled, evaluate }: ComputedParts<T>): ComputedValue<T> {
  const key = Object.defineProperty(evaluate, 'name', { value: name }) as unknown as AnyComputed;
  const members: Pick<ComputedValue<T>, 'reads' | 'isPolled' | 'cellFor'> = {
    reads,
    isPolled,
    cellFor: (task, type) => new ComputedCell(key, type === 'function' ? null : (task as Reader)) as never,
  };
  return Object.freeze(Object.assign(key, members, { [BRAND]: 'variable', scope: 'tree' })) as ComputedValue<T>;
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
