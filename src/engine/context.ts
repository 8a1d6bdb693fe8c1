import type { Blackboard } from '../blackboard/blackboard';
import type { EventKey } from '../blackboard/event';
import { ScopedBlackboard, type Aliases } from '../blackboard/scoped-blackboard';
import type { Readable, VariableKey, Writable } from '../blackboard/variable';
import type { BehaviorTree } from '../manager/behavior-tree';
import type { Seat } from './hooks';
import type { Runner } from './runner';

/** The second argument of every function in a tree. A name works in place of a key, untyped. */
export interface Context<Agent = unknown> {
  get<T>(key: Readable<T>): T;
  get(name: string): unknown;
  set<T>(key: Writable<T>, value: NoInfer<T>): void;
  set(name: string, value: unknown): void;
  /** Whether the variable is neither `null` nor `undefined`. */
  isSet(key: VariableKey | string): boolean;
  clear(key: VariableKey | string): void;
  /** Sends an event to this tree. */
  send<Args extends unknown[]>(key: EventKey<Args>, ...args: NoInfer<Args>): void;
  send(name: string, ...args: unknown[]): void;
  /** The seconds for which this tree has run. */
  readonly time: number;
  /** The seconds since this tree's previous tick. */
  readonly deltaTime: number;
  /** The next number of this tree's seeded stream, from 0 up to, but not including, 1. */
  readonly random: () => number;
  readonly tree: BehaviorTree<Agent>;
}

export class RunnerContext implements Context, Seat {
  constructor(
    readonly runner: Runner,
    private board: Blackboard | null = null,
  ) {}

  get blackboard(): Blackboard {
    return (this.board ??= this.runner.blackboard);
  }

  get time(): number {
    return this.runner.now;
  }

  get deltaTime(): number {
    void this.runner.now;
    return this.runner.deltaTime;
  }

  get random(): () => number {
    return this.runner.random.next;
  }

  get tree(): BehaviorTree<unknown> {
    return this.runner.tree;
  }

  get(key: VariableKey | string): unknown {
    return this.blackboard.find(key)?.value;
  }

  set(key: VariableKey | string, value: unknown): void {
    this.blackboard.cell(key).value = value;
  }

  isSet(key: VariableKey | string): boolean {
    return this.blackboard.isSet(key);
  }

  clear(key: VariableKey | string): void {
    this.blackboard.clear(key);
  }

  send(key: { readonly name: string } | string, ...args: unknown[]): void {
    this.runner.tree.send(key as string, ...args);
  }

  /** The same agent's context inside a subtree that has bindings. */
  within(aliases: Aliases): RunnerContext {
    const contexts = (this.runner.more.contexts ??= new Map());
    let context = contexts.get(aliases);
    if (!context) {
      context = new RunnerContext(this.runner, new ScopedBlackboard(this.blackboard, aliases));
      contexts.set(aliases, context);
    }
    return context;
  }
}
