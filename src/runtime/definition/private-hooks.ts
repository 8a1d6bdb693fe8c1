// All that a built-in task can tell the engine, or be told by it, beyond the public hooks of the base classes.
// Each is the key of an optional member. The engine looks for them on every task, so they are symbols: a user's method
// cannot be one by accident. They are registered symbols, so that the ESM and CommonJS copies agree on them.
import type { Cell } from '../blackboard/cell';
import type { VariableKey } from '../blackboard/variable';

export const DIRECT: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.direct');
export const EMBEDS: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.embeds');
export const VARIABLES: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.variables');
export const REST: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.rest');
export const IN_FLIGHT: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.inFlight');
export const ARRIVE: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.arrive');

/** The private hooks that are static members of a task's class. */
export interface ClassHooks {
  /** The engine calls the function in the `run` param itself, in place of `onUpdate`. The value is the task's `Mode`. */
  readonly [DIRECT]?: number;
  /** The task runs another tree inside itself, as a dynamic subtree does. Saves, swaps and rewinds go into that tree. */
  readonly [EMBEDS]?: true;
  /** Lists the variables that lie deeper in the options than a param's own, such as a transition's, so that they are declared. */
  [VARIABLES]?(options: Readonly<Record<string, unknown>>): readonly VariableKey[];
}

/** The private hooks that are members of a task. */
export interface InstanceHooks {
  /**
   * For a decorator that time opens, as a cooldown. Such a class takes `abort`, and then runs as a guard that is open from
   * its `opensAt`. While it is watched, this sets the tree's timer, and says whether the tree may sleep until then.
   */
  [REST]?(): boolean;
  /** For a class that is not `resumable`: whether the task has work in flight now. Setting it to false drops that work. */
  [IN_FLIGHT]?: boolean;
  /**
   * Lets a task that refers to things outside itself find them again: after a load, and after a change of squads has
   * bound one of its params to another variable. Unlike `onRestore`, it is called once every tree is back in place.
   */
  [ARRIVE]?(arrival: Arrival): void;
}

/** What has changed around a task. */
export interface Arrival {
  /** Whether one tree was restored, without the variables that it shares. */
  readonly isAlone: boolean;
  readonly values: {
    /** The arrays and objects that the restore made. */
    readonly copies: ReadonlySet<unknown>;
    /** Those of them that stand for a constant or a shared value which was not found again. */
    readonly strays: ReadonlySet<unknown>;
  };
  /** The types of the tasks that were running and had no place in an edited tree, so that they never got their `onEnd`. */
  readonly lostRuns: ReadonlySet<string>;
  /** For tasks to note what has been dealt with, so that a crowd does it once. */
  readonly settled: Set<unknown>;
  /** For each param of this task that is now bound to another variable, the cell that it had, by the param's name. */
  readonly formerCells?: ReadonlyMap<string, Cell>;
  /** The new id for a saved one. An array of ids is mapped in place. */
  mapEntity(value: unknown): unknown;
}

/** The arrival of a live task for which nothing has changed but the variables that some params are bound to. */
export function rebinding(formerCells: ReadonlyMap<string, Cell>): Arrival {
  const none = new Set<never>();
  return {
    isAlone: false,
    values: { copies: none, strays: none },
    lostRuns: none,
    settled: new Set(),
    formerCells,
    mapEntity: (value) => value,
  };
}
