// All that a built-in task can tell the engine, or be told by it, beyond the public hooks of the base classes.
// Each is the key of an optional member. The engine looks for them on every task, so they are symbols: a user's method
// cannot be one by accident. They are registered symbols, so that the ESM and CommonJS copies agree on them.
import { MISTAKE } from '../blackboard/binding';
import type { Cell } from '../blackboard/cell';
import type { VariableKey } from '../blackboard/variable';

export { MISTAKE };
export const DIRECT: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.direct');
export const EMBEDS: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.embeds');
export const VARIABLES: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.variables');
export const REST: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.rest');
export const IN_FLIGHT: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.inFlight');
export const HOLDINGS: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.holdings');
export const ARRIVE: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.arrive');
export const CATCH: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.catch');
export const BOUND: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.bound');

/** The private hook of a variable's key. */
export interface KeyHooks {
  /** The params of an agent's tasks have been bound to the variable. A file's variable that states no scope looks for a global of its name. */
  [BOUND]?(runner: object): void;
}

/** The private hooks that are static members of a task's class. */
export interface ClassHooks {
  /** The engine calls the function in the `run` param itself, in place of `onUpdate`. The value is the task's `Mode`. */
  readonly [DIRECT]?: number;
  /** The task runs another tree inside itself, as a dynamic subtree does. Saves, swaps and rewinds go into that tree. */
  readonly [EMBEDS]?: true;
  /** Lists the variables that lie deeper in the options than a param's own, such as a transition's, so that they are declared. */
  [VARIABLES]?(options: Readonly<Record<string, unknown>>): readonly VariableKey[];
  /**
   * For options that have passed `validate`: says why they are surely a mistake all the same. The builder refuses such a
   * task. A stored file may hold one, so a file still opens, and the task throws when it would run.
   */
  [MISTAKE]?(options: Readonly<Record<string, unknown>>): string | undefined;
}

/** The private hooks that are members of a task. */
export interface InstanceHooks {
  /**
   * For a decorator that time opens, as a cooldown. Such a class takes `abort`, and then runs as a guard that is open from
   * its `opensAt`. While it is watched, this sets the tree's timer, and says whether the tree may sleep until then.
   */
  [REST]?(): boolean;
  /** For a parent that takes the errors of the tasks below it, running or not. It must run its child from its own `onUpdate`. */
  [CATCH]?(error: Error): void;
  /** For a class that is not `resumable`: whether the task has work in flight now. Setting it to false drops that work. */
  [IN_FLIGHT]?: boolean;
  /** Shows what the task's fields hold of the game, and stores the answers. Saves and checkpoints ask, and a load maps ids with it. */
  [HOLDINGS]?(holdings: Holdings): void;
  /**
   * Lets a task that refers to things outside itself find them again: after a load or a swap, and after a change of squads
   * has bound one of its params to another variable. Unlike `onRestore`, it is called once every tree is back in place.
   */
  [ARRIVE]?(arrival: Arrival): void;
}

/** Is shown what a task holds. Each answer is what the task is to hold from now on, which only a load changes. */
export interface Holdings {
  /** An entity's id, or a game object. */
  entity(value: unknown): unknown;
  /** A value that the task has from, or for, the variable `key`. It holds entities if that variable is marked. */
  ofVariable(key: unknown, value: unknown): unknown;
  /** The task counts as 1 in this variable until its run ends. A load that drops the run takes that off. */
  place(count: Cell): void;
}

/** What has changed around a task. */
export interface Arrival {
  /** Whether one tree was restored, without the variables that it shares. */
  readonly isAlone: boolean;
  /** For each param of this task that is now bound to another variable, the cell that it had, by the param's name. */
  readonly formerCells?: ReadonlyMap<string, Cell>;
  /** Whether a load made this object. */
  isCopy(value: unknown): boolean;
  /** Whether an object stands for a constant or a shared value that is no longer there. */
  isStray(value: unknown): boolean;
  /** Compares by contents. */
  isSame(first: unknown, second: unknown): boolean;
}

/** The arrival of a live task whose values are all still where they were. */
export const UNCHANGED: Arrival = { isAlone: false, isCopy: () => false, isStray: () => false, isSame: Object.is };
