import type { Input, Varying } from '../base-tasks/computed';
import type { Service } from '../base-tasks/service';
import { makeKey, type Variable, type Writable } from '../blackboard/variable';
import type { CompareOperator } from '../catalogue/conditionals/compare';
import { BlackboardGuard } from '../catalogue/decorators/blackboard-guard';
import { CatchError } from '../catalogue/decorators/catch-error';
import { Claim } from '../catalogue/decorators/claim';
import { Cooldown } from '../catalogue/decorators/cooldown';
import { Delay } from '../catalogue/decorators/delay';
import { Ensure, type CleanUp } from '../catalogue/decorators/ensure';
import { ForEach } from '../catalogue/decorators/for-each';
import { FunctionService } from '../catalogue/decorators/function-service';
import { Interrupt } from '../catalogue/decorators/interrupt';
import { Inverter } from '../catalogue/decorators/inverter';
import { Limit } from '../catalogue/decorators/limit';
import { Repeat } from '../catalogue/decorators/repeat';
import { RepeatWhile } from '../catalogue/decorators/repeat-while';
import { Retry } from '../catalogue/decorators/retry';
import { ReturnFailure } from '../catalogue/decorators/return-failure';
import { ReturnSuccess } from '../catalogue/decorators/return-success';
import { Semaphore } from '../catalogue/decorators/semaphore';
import { Sync } from '../catalogue/decorators/sync';
import { TimeLimit } from '../catalogue/decorators/time-limit';
import { UntilFailure } from '../catalogue/decorators/until-failure';
import { UntilSuccess } from '../catalogue/decorators/until-success';
import type { TreeFunction } from '../catalogue/function-leaves';
import type { GuardOptions, TaskOptions } from '../definition/task-spec';
import { CompositeBuilder } from './composite-builder';
import type {
  ClashArguments,
  ClashingClass,
  DecoratorOptions,
  OptionsArgument,
  OptionsOf,
  TaskFor,
  Test,
} from './options';

type BlackboardGuardOptions = GuardOptions & { restartOnChange?: boolean };

/** The names of the agent's properties that hold a `T`, and of its methods that give one. */
type PropertyOf<Agent, T> = string &
  { [Key in keyof Agent]-?: Agent[Key] extends T | (() => T) ? Key : never }[keyof Agent];

type SyncOptions<Agent, World, T> = OptionsOf<Sync, 'variable' | 'property' | 'other', TaskOptions, Agent, World> &
  (
    | { property: unknown extends Agent ? string : PropertyOf<Agent, T>; other?: never }
    | { other: Variable<T>; property?: never }
  );

/** The built-in decorators. Each wraps the next task. */
export class DecoratorBuilder<Agent = unknown, World = unknown> extends CompositeBuilder<Agent, World> {
  /** Swaps the next task's success and failure. */
  inverter(options?: TaskOptions): this {
    return this.addTask('decorator', Inverter, options);
  }

  /** Succeeds however the next task finishes. */
  returnSuccess(options?: TaskOptions): this {
    return this.addTask('decorator', ReturnSuccess, options);
  }

  /** Fails however the next task finishes. */
  returnFailure(options?: TaskOptions): this {
    return this.addTask('decorator', ReturnFailure, options);
  }

  /** Repeats the next task until it succeeds. */
  untilSuccess(options?: TaskOptions): this {
    return this.addTask('decorator', UntilSuccess, options);
  }

  /** Repeats the next task until it fails. */
  untilFailure(options?: TaskOptions): this {
    return this.addTask('decorator', UntilFailure, options);
  }

  /** Runs the next task `count` times, or for ever. By default a loop takes one lap per tick. */
  repeat(count?: Input<number, Agent, World>, options?: OptionsOf<Repeat, 'count', TaskOptions, Agent, World>): this {
    return this.addTask('decorator', Repeat, options, { count });
  }

  /** Repeats the next task for as long as the test holds before each lap. */
  repeatWhile<Answer>(
    name: string,
    test: Test<Agent, Answer, World>,
    options?: OptionsOf<RepeatWhile, 'run', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('decorator', RepeatWhile, options, { name, run: test });
  }

  /** Runs the next task once for each element, which it finds in `item`. The array may change meanwhile. */
  forEach<T>(
    array: Input<readonly T[] | null | undefined, Agent, World>,
    item: Writable<NoInfer<T>>,
    options?: OptionsOf<ForEach, 'array' | 'item', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('decorator', ForEach, options, { array, item });
  }

  /** Runs the next task until it succeeds, `attempts` times at most. */
  retry(attempts: Input<number, Agent, World>, options?: TaskOptions): this {
    return this.addTask('decorator', Retry, options, { attempts });
  }

  /** Lets the next task start `count` times in the life of the tree, or succeed that often with `onlySuccesses`, and fails from then on. */
  limit(count: Input<number, Agent, World>, options?: OptionsOf<Limit, 'count', TaskOptions, Agent, World>): this {
    return this.addTask('decorator', Limit, options, { count });
  }

  /** Fails, without running the next task, for `seconds` after each of its runs. With `abort`, it takes over from a later branch when it opens. */
  cooldown(
    seconds: Input<number, Agent, World>,
    options?: OptionsOf<Cooldown, 'seconds', DecoratorOptions<Cooldown>, Agent, World>,
  ): this {
    return this.addTask('decorator', Cooldown, options, { seconds });
  }

  /** Aborts the next task and fails, once it has run for `seconds`. */
  timeLimit(seconds: Input<number, Agent, World>, options?: TaskOptions): this {
    return this.addTask('decorator', TimeLimit, options, { seconds });
  }

  /** Waits `seconds` before it runs the next task. */
  delay(seconds: Input<number, Agent, World>, options?: TaskOptions): this {
    return this.addTask('decorator', Delay, options, { seconds });
  }

  /** A guard that observes a variable in place of polling. */
  blackboardGuard(
    key: Varying<unknown, Agent, World>,
    test: 'isSet' | 'isNotSet',
    options?: BlackboardGuardOptions,
  ): this;
  blackboardGuard<T>(
    key: Varying<T, Agent, World>,
    operator: CompareOperator,
    value: NoInfer<Input<T, Agent, World>>,
    options?: BlackboardGuardOptions,
  ): this;
  blackboardGuard(variable: unknown, test: unknown, ...rest: unknown[]): this {
    const [value, options] = test === 'isSet' || test === 'isNotSet' ? [undefined, rest[0]] : rest;
    return this.addTask('guard', BlackboardGuard, options, { variable, test, value });
  }

  /** Calls a function, or a class's `onService`, when the next task starts and then at an `interval` while it runs. */
  service(
    name: string,
    run: TreeFunction<Agent, unknown, World>,
    options?: OptionsOf<FunctionService, 'run', TaskOptions, Agent, World>,
  ): this;
  service<T>(Class: ClashingClass<T>, ...none: ClashArguments<T>): this;
  service<T extends TaskFor<Agent, 'decorator', World> & Pick<Service, 'onService'>>(
    Class: new () => T,
    ...options: OptionsArgument<T, TaskOptions, Agent, World>
  ): this;
  service(...args: unknown[]): this {
    return this.addFunctionOrClass('decorator', FunctionService, args);
  }

  /** While the next task runs, keeps a variable in step with a `property` of the agent or an `other` variable. */
  sync<T>(key: Variable<T>, options: SyncOptions<Agent, World, NoInfer<T>>): this {
    return this.addTask('decorator', Sync, options, { variable: key });
  }

  /** Calls `cleanUp` after the next task, however that ends. */
  ensure(name: string, cleanUp: CleanUp<Agent, World>, options?: TaskOptions): this {
    return this.addTask('decorator', Ensure, options, { name, run: cleanUp });
  }

  /** An error below it aborts the next task and is a failure, in place of halting the tree. `store` gets the error's message. */
  catchError(options?: OptionsOf<CatchError, never, TaskOptions, Agent, World>): this {
    return this.addTask('decorator', CatchError, options);
  }

  /** Runs the next task until `triggerInterrupt(id)` ends it. */
  interrupt(id: string, options?: Omit<TaskOptions, 'id'>): this {
    return this.addTask('decorator', Interrupt, options, { id });
  }

  /** Runs the next task only while it holds one of `max` places. Semaphores of one tree share their places by name, and those of several agents through a shared variable. */
  semaphore(
    holders: string | Variable<number>,
    options?: OptionsOf<Semaphore, 'holders', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('decorator', Semaphore, options, {
      holders: typeof holders === 'string' ? makeKey(holders, 0) : holders,
    });
  }

  /**
   * Runs the next task only while this tree holds a thing, which at most `max` of the manager's trees do at once.
   * The thing is any object or id, a variable that holds one, or a function that gives one.
   */
  claim(
    thing: TreeFunction<Agent, unknown, World> | object | string | number | bigint | symbol,
    options?: OptionsOf<Claim, 'thing', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('decorator', Claim, options, { thing });
  }
}
