import type { ComputedFor, Input, Varying } from '../base-tasks/computed';
import type { Binding } from '../blackboard/binding';
import type { EventKey } from '../blackboard/event';
import { isVariable, type Value, type Variable, type VariableKey, type Writable } from '../blackboard/variable';
import { UtilitySelector } from '../catalogue/composites/utility-selector';
import { AddToVariable } from '../catalogue/actions/add-to-variable';
import type { Addressing } from '../catalogue/actions/addressing';
import { Async, type AsyncFunction } from '../catalogue/actions/async';
import { Coroutine, type CoroutineFunction } from '../catalogue/actions/coroutine';
import { DynamicSubtree } from '../catalogue/actions/dynamic-subtree';
import { Idle } from '../catalogue/actions/idle';
import { Log } from '../catalogue/actions/log';
import { PickBest } from '../catalogue/actions/pick-best';
import { RestartTree } from '../catalogue/actions/restart-tree';
import { SendEvent } from '../catalogue/actions/send-event';
import { SetVariable } from '../catalogue/actions/set-variable';
import { StartTree } from '../catalogue/actions/start-tree';
import { StopTree } from '../catalogue/actions/stop-tree';
import { ToggleVariable } from '../catalogue/actions/toggle-variable';
import { TriggerInterrupt } from '../catalogue/actions/trigger-interrupt';
import { Wait } from '../catalogue/actions/wait';
import { WaitForEvent } from '../catalogue/actions/wait-for-event';
import { WaitUntil } from '../catalogue/actions/wait-until';
import type { Candidates } from '../catalogue/candidates';
import { Chance } from '../catalogue/conditionals/chance';
import { Compare, type CompareOperator } from '../catalogue/conditionals/compare';
import { HasReceivedEvent } from '../catalogue/conditionals/has-received-event';
import type { CandidateFunction, Consideration } from '../catalogue/considerations';
import { Subtree } from '../catalogue/decorators/subtree';
import { Utility } from '../catalogue/decorators/utility';
import type { EventTest } from '../catalogue/event-arguments';
import type { TreeFunction } from '../catalogue/function-leaves';
import type { AbortOptions, TaskOptions } from '../definition/task-spec';
import type { DefinitionFor } from '../definition/tree-definition';
import { DecoratorBuilder } from './decorator-builder';
import type { NameAndOptions, OptionsOf, Test } from './options';

/** A variable for each argument of an event, from the first on. `null` skips one. To store only the first, give its variable without an array. */
export type EventStore<Args extends unknown[]> =
  (Args extends [] ? never : Writable<Args[0]>) | Readonly<{ [Index in keyof Args]?: Writable<Args[Index]> | null }>;

/** Widens a literal type, so that `compare(5, '<', health)` takes any number on the right, and not only `5`. */
type Widened<T> = T extends number ? number : T extends boolean ? boolean : T extends string ? string : T;

type SendArgument<Args extends unknown[], Agent, World> = [] extends Args
  ? [
      options?: OptionsOf<Addressing, never, TaskOptions, Agent, World> & {
        args?: { [Index in keyof Args]: Input<Args[Index], Agent, World> };
      },
    ]
  : [
      options: OptionsOf<Addressing, never, TaskOptions, Agent, World> & {
        args: { [Index in keyof Args]: Input<Args[Index], Agent, World> };
      },
    ];

type EventOptions<T extends HasReceivedEvent | WaitForEvent, Args, Store, Agent, World> = OptionsOf<
  T,
  'event' | 'store' | 'where',
  TaskOptions,
  Agent,
  World
> & {
  store?: Store;
  /** A test of the event's arguments, which is asked as the event is sent. An event that fails it is not heard. */
  where?: Value<EventTest<Args, Agent, World>> | ComputedFor<unknown, Agent, World>;
};

type UntypedStore = VariableKey | readonly (VariableKey | null)[];

/** The options of `pickBest`. */
export type PickBestOptions<Candidate, Agent = unknown, World = unknown> = OptionsOf<
  PickBest,
  'candidates' | 'store' | 'score' | 'considerations' | 'filter',
  TaskOptions,
  Agent,
  World
> & {
  /** The higher the better. `-Infinity` rules a candidate out. */
  score?: Value<CandidateFunction<Candidate, Agent, number, World>> | ComputedFor<number, Agent, World>;
  /** What they come to is added to `score`. */
  considerations?: readonly Consideration<CandidateFunction<Candidate, Agent, number | boolean, World>, Agent, World>[];
  /** Only the candidates for which it returns something truthy are scored. */
  filter?: Value<CandidateFunction<Candidate, Agent, unknown, World>> | ComputedFor<unknown, Agent, World>;
};

/**
 * Describes a tree, one task after another. Composites are closed by `.end()`, and decorators wrap the next task.
 * Every method but `build` returns `this`, so a subclass can add its own. `World` is the type of `context.world`.
 */
export class TreeBuilder<Agent = unknown, World = unknown> extends DecoratorBuilder<Agent, World> {
  /** Succeeds once `seconds` have passed: a number, a variable, or a range to draw from. */
  wait(
    seconds:
      Input<number, Agent, World> | readonly [least: Input<number, Agent, World>, most: Input<number, Agent, World>],
    options?: TaskOptions,
  ): this {
    const [least, upTo] = Array.isArray(seconds) ? seconds : [seconds];
    return this.addTask('action', Wait, options, { seconds: least, upTo });
  }

  /** Runs until it is aborted. */
  idle(options?: TaskOptions): this {
    return this.addTask('action', Idle, options);
  }

  /** Succeeds if the comparison holds. Each side is a constant or a variable. */
  compare<T>(
    left: Input<T, Agent, World>,
    operator: CompareOperator,
    right: NoInfer<Input<Widened<T>, Agent, World>>,
    options?: TaskOptions,
  ): this {
    return this.addTask('conditional', Compare, options, { left, operator, right });
  }

  /** Succeeds once for an event that has arrived since it was last asked. */
  hasReceivedEvent<Args extends unknown[]>(
    event: EventKey<Args>,
    options?: EventOptions<HasReceivedEvent, NoInfer<Args>, EventStore<NoInfer<Args>>, Agent, World>,
  ): this;
  hasReceivedEvent(
    event: string,
    options?: EventOptions<HasReceivedEvent, readonly unknown[], UntypedStore, Agent, World>,
  ): this;
  hasReceivedEvent(event: unknown, options?: { store?: unknown }): this {
    return this.addTask('conditional', HasReceivedEvent, options, {
      event,
      store: options?.store && [options.store].flat(),
    });
  }

  /** Sleeps until an event comes, and succeeds. */
  waitForEvent<Args extends unknown[]>(
    event: EventKey<Args>,
    options?: EventOptions<WaitForEvent, NoInfer<Args>, EventStore<NoInfer<Args>>, Agent, World>,
  ): this;
  waitForEvent(
    event: string,
    options?: EventOptions<WaitForEvent, readonly unknown[], UntypedStore, Agent, World>,
  ): this;
  waitForEvent(event: unknown, options?: { store?: unknown }): this {
    return this.addTask('action', WaitForEvent, options, { event, store: options?.store && [options.store].flat() });
  }

  /** Succeeds with a probability from 0 to 1. It never aborts anything. */
  chance(probability: Input<number, Agent, World>, options?: TaskOptions): this {
    return this.addTask('conditional', Chance, options, { probability });
  }

  /** Runs until the test holds. */
  waitUntil<Answer>(name: string, test: Test<Agent, Answer, World>, options?: TaskOptions): this {
    return this.addTask('action', WaitUntil, options, { name, run: test });
  }

  /** Runs until the function's promise settles. Its third argument is a signal that fires on an abort. */
  async(
    name: string,
    run: AsyncFunction<Agent, World>,
    options?: OptionsOf<Async, 'run', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('action', Async, options, { name, run });
  }

  /** Takes one step of a generator in each tick. `yield seconds` sleeps. */
  coroutine(
    name: string,
    run: CoroutineFunction<Agent, World>,
    options?: OptionsOf<Coroutine, 'run', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('action', Coroutine, options, { name, run });
  }

  /** Prints a line through the manager's logger. */
  log(
    message: string | Varying<unknown, Agent, World> | TreeFunction<Agent, unknown, World>,
    options?: TaskOptions,
  ): this {
    return this.addTask('action', Log, options, { message });
  }

  /** Sets a variable to a constant, or to another variable's value. */
  setVariable<T>(key: Writable<T>, value: NoInfer<Input<T, Agent, World>>, options?: TaskOptions): this {
    return this.addTask('action', SetVariable, options, { variable: key, value });
  }

  /** Adds to a number variable: 1 by default. */
  addToVariable(key: Variable<number>, amount?: Input<number, Agent, World>, options?: TaskOptions): this {
    return this.addTask('action', AddToVariable, options, { variable: key, amount });
  }

  /** Negates a boolean variable. */
  toggleVariable(key: Variable<boolean>, options?: TaskOptions): this {
    return this.addTask('action', ToggleVariable, options, { variable: key });
  }

  /** Sends an event to this tree, to the trees of a `target` agent, or to a `group`. */
  sendEvent<Args extends unknown[]>(event: EventKey<Args>, ...options: SendArgument<NoInfer<Args>, Agent, World>): this;
  sendEvent(event: string, options?: OptionsOf<SendEvent, 'event', TaskOptions, Agent, World>): this;
  sendEvent(event: unknown, options?: unknown): this {
    return this.addTask('action', SendEvent, options, { event });
  }

  /** Starts or resumes the other trees of a `target` agent, of its `ownAgent`, or of a `group`. */
  startTree(options: OptionsOf<Addressing, never, TaskOptions, Agent, World>): this {
    return this.addTask('action', StartTree, options);
  }

  /** Stops the other trees of a `target` agent, of its `ownAgent`, or of a `group`. */
  stopTree(options: OptionsOf<Addressing, never, TaskOptions, Agent, World>): this {
    return this.addTask('action', StopTree, options);
  }

  /** Restarts the other trees of a `target` agent, of its `ownAgent`, or of a `group`. */
  restartTree(options: OptionsOf<Addressing, never, TaskOptions, Agent, World>): this {
    return this.addTask('action', RestartTree, options);
  }

  /** Ends the `interrupt` decorator with this id. Its `result` is failure by default. */
  triggerInterrupt(id: string, options?: OptionsOf<TriggerInterrupt, 'target', TaskOptions, Agent, World>): this {
    return this.addTask('action', TriggerInterrupt, options, { target: id });
  }

  /** Inlines another definition, or runs whichever one a variable holds at each start. `bind` replaces keys for this use only. */
  subtree(
    definition: DefinitionFor<Agent, World> | Varying<DefinitionFor<Agent, World> | null | undefined, Agent, World>,
    options?: TaskOptions & { bind?: readonly Binding[] },
  ): this {
    const isDynamic = isVariable(definition);
    return this.addTask(isDynamic ? 'action' : 'subtree', isDynamic ? DynamicSubtree : Subtree, options, {
      definition,
    });
  }

  /** Runs the child with the best `getUtility` or `.utility()` score. It scores in every tick, or at an `interval`. */
  utilitySelector(...args: NameAndOptions<OptionsOf<UtilitySelector, never, AbortOptions, Agent, World>>): this {
    return this.addComposite(UtilitySelector, args);
  }

  /** Gives the next task a score for the utility selector above it, by a function or by considerations. */
  utility(
    name: string,
    score:
      | TreeFunction<Agent, number, World>
      | readonly Consideration<TreeFunction<Agent, number | boolean, World>, Agent, World>[],
    options?: TaskOptions,
  ): this {
    return this.addTask('decorator', Utility, options, {
      name,
      [Array.isArray(score) ? 'considerations' : 'run']: score,
    });
  }

  /** Stores the candidate with the best score, and fails if there is none. */
  pickBest<Candidate = never>(
    candidates: Input<Candidates<Candidate, Agent, World>, Agent, World>,
    store: Writable<NoInfer<Candidate>>,
    options?: PickBestOptions<NoInfer<Candidate>, Agent, World>,
  ): this {
    return this.addTask('action', PickBest, options, { candidates, store });
  }
}
