import type { ComputedInput } from '../blackboard/computed';
import type { EventKey } from '../blackboard/event';
import type { Readable, VariableKey, Writable } from '../blackboard/variable';
import type { SpawnedTree } from '../manager/core-manager';

/** The second argument of every function in a tree. A name works in place of a key, untyped. */
export interface Context<Agent = unknown, World = unknown> {
  /** A computed value is worked out now. */
  get<T>(key: Readable<T> | ComputedInput<T, never, never>): T;
  get(name: string): unknown;
  set<T>(key: Writable<T>, value: NoInfer<T>): void;
  set(name: string, value: unknown): void;
  /** Whether the variable is neither `null` nor `undefined`. */
  isSet(key: VariableKey | string): boolean;
  clear(key: VariableKey | string): void;
  /** Sends an event to this tree. */
  send<Args extends unknown[]>(key: EventKey<Args>, ...args: NoInfer<Args>): void;
  send(name: string, ...args: unknown[]): void;
  /**
   * Says why the task answers as it does, such as "the ore is taken", for explanations to show. It does nothing while
   * no tool listens to the tree, and then a function is not called. Call it in the task's own hook, not after an `await`.
   */
  because(reason: string | (() => string)): void;
  /** The seconds for which this tree has run. */
  readonly time: number;
  /** The seconds since this tree's previous tick. */
  readonly deltaTime: number;
  /** The next number of this tree's seeded stream, from 0 up to, but not including, 1. */
  readonly random: () => number;
  readonly tree: SpawnedTree<Agent>;
  /** The game's own world: the `world` option of the manager. Reading it throws if none was given. */
  readonly world: World;
}
