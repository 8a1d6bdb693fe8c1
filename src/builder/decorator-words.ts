import type { Value } from '../blackboard/variable';
import { Inverter } from '../catalogue/decorators/inverter';
import { Repeat } from '../catalogue/decorators/repeat';
import { ReturnFailure } from '../catalogue/decorators/return-failure';
import { ReturnSuccess } from '../catalogue/decorators/return-success';
import { UntilFailure } from '../catalogue/decorators/until-failure';
import { UntilSuccess } from '../catalogue/decorators/until-success';
import type { TaskOptions } from '../definition/task-spec';
import { CompositeWords } from './composite-words';
import type { OptionsOf } from './options';

/** The built-in decorators. Each wraps the next task. */
export class DecoratorWords<Agent = unknown> extends CompositeWords<Agent> {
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
  repeat(count?: Value<number>, options?: OptionsOf<Repeat, 'count'>): this {
    return this.addTask('decorator', Repeat, options, { count });
  }
}
