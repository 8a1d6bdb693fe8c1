import type { EventKey } from '../blackboard/event';
import type { Value, VariableKey, Writable } from '../blackboard/variable';
import { Idle } from '../catalogue/actions/idle';
import { Wait } from '../catalogue/actions/wait';
import { Compare, type CompareOperator } from '../catalogue/conditionals/compare';
import { HasReceivedEvent } from '../catalogue/conditionals/has-received-event';
import type { TaskOptions } from '../definition/task-spec';
import { DecoratorWords } from './decorator-words';
import type { OptionsOf } from './options';

/** A variable for each argument of an event, from the first on. `null` skips one. The first alone needs no array. */
export type EventStore<Args extends unknown[]> =
  (Args extends [] ? never : Writable<Args[0]>) | Readonly<{ [Index in keyof Args]?: Writable<Args[Index]> | null }>;

type EventOptions<Store> = OptionsOf<HasReceivedEvent, 'event' | 'store'> & { store?: Store };

/**
 * Describes a tree, one task after another. Composites are closed by `.end()`, and decorators wrap the next task.
 * Every word returns `this`, so a subclass can add its own.
 */
export class TreeBuilder<Agent = unknown> extends DecoratorWords<Agent> {
  /** Succeeds once `seconds` have passed. */
  wait(seconds: Value<number>, options?: TaskOptions): this {
    return this.addTask('action', Wait, options, { seconds });
  }

  /** Runs until it is aborted. */
  idle(options?: TaskOptions): this {
    return this.addTask('action', Idle, options);
  }

  /** Succeeds if the comparison holds. Each side is a constant or a variable. */
  compare<T>(
    left: Value<T>,
    operator: CompareOperator,
    right: Value<NoInfer<Widened<T>>>,
    options?: TaskOptions,
  ): this {
    return this.addTask('conditional', Compare, options, { left, operator, right });
  }

  /** Succeeds once for an event that has arrived since it was last asked. */
  hasReceivedEvent<Args extends unknown[]>(
    event: EventKey<Args>,
    options?: EventOptions<EventStore<NoInfer<Args>>>,
  ): this;
  hasReceivedEvent(event: string, options?: EventOptions<VariableKey | readonly (VariableKey | null)[]>): this;
  hasReceivedEvent(event: unknown, options?: EventOptions<unknown>): this {
    return this.addTask('conditional', HasReceivedEvent, options, {
      event,
      store: options?.store ? [options.store].flat() : undefined,
    });
  }
}

/** So that `compare(5, '<', health)` compares numbers, and not fives. */
type Widened<T> = T extends number ? number : T extends boolean ? boolean : T extends string ? string : T;
