import type { Input, Varying } from '../base-tasks/computed';
import type { Writable } from '../blackboard/variable';
import { ActiveSelector } from '../catalogue/composites/active-selector';
import { ActiveSequence } from '../catalogue/composites/active-sequence';
import { Filter } from '../catalogue/composites/filter';
import { Monitor } from '../catalogue/composites/monitor';
import { Parallel } from '../catalogue/composites/parallel';
import { ParallelComplete } from '../catalogue/composites/parallel-complete';
import { ParallelSelector } from '../catalogue/composites/parallel-selector';
import { PrioritySelector } from '../catalogue/composites/priority-selector';
import { RandomSelector } from '../catalogue/composites/random-selector';
import { RandomSequence } from '../catalogue/composites/random-sequence';
import { ResumingSequence } from '../catalogue/composites/resuming-sequence';
import { Selector } from '../catalogue/composites/selector';
import { Sequence } from '../catalogue/composites/sequence';
import { SimpleParallel } from '../catalogue/composites/simple-parallel';
import { States } from '../catalogue/composites/states';
import { Switch } from '../catalogue/composites/switch';
import type { Transition } from '../catalogue/composites/transition';
import { WeightedSelector } from '../catalogue/composites/weighted-selector';
import type { TaskClass } from '../definition/task-class';
import type { AbortOptions, TaskOptions } from '../definition/task-spec';
import { CoreBuilder } from './core-builder';
import type { NameAndOptions, OptionsOf } from './options';

/** The options of `.states`. */
export interface StatesOptions<Agent = unknown, World = unknown> extends TaskOptions {
  /** In order of priority. */
  transitions: readonly Transition<Agent, World>[];
  /** A variable that is set to the name of each state as it is entered. */
  current?: Writable<string>;
  /** After an abort, the machine goes on in the state that it was in. */
  resume?: Input<boolean, Agent, World>;
}

/** The built-in composites. Each is closed by `.end()`. */
export class CompositeBuilder<Agent = unknown, World = unknown> extends CoreBuilder<Agent, World> {
  /** Runs its children in order until one fails. */
  sequence(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(Sequence, args);
  }

  /** Runs its children in order until one succeeds. */
  selector(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(Selector, args);
  }

  /** Runs its children side by side, until `succeed` of them have succeeded (by default all) or `fail` have failed (by default one). */
  parallel(...args: NameAndOptions<OptionsOf<Parallel, never, AbortOptions, Agent, World>>): this {
    return this.addComposite(Parallel, args);
  }

  /** Runs its children side by side, until one succeeds or all have failed. */
  parallelSelector(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(ParallelSelector, args);
  }

  /** Runs its children side by side, until one finishes. */
  parallelComplete(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(ParallelComplete, args);
  }

  /** Runs a main task, and repeats a second in the background meanwhile. */
  simpleParallel(...args: NameAndOptions<OptionsOf<SimpleParallel, never, AbortOptions, Agent, World>>): this {
    return this.addComposite(SimpleParallel, args);
  }

  /** A selector that runs from its first child in every tick. */
  activeSelector(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(ActiveSelector, args);
  }

  /** A sequence that runs from its first child in every tick. */
  activeSequence(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(ActiveSequence, args);
  }

  /** Checks its conditionals in every tick, and runs its other children side by side while they hold. */
  monitor(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(Monitor, args);
  }

  /** A sequence that runs its conditionals first. */
  filter(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(Filter, args);
  }

  /** A selector that shuffles its children at each start. */
  randomSelector(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(RandomSelector, args);
  }

  /** A sequence that shuffles its children at each start. */
  randomSequence(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(RandomSequence, args);
  }

  /** Draws one child, by `weights`. */
  weightedSelector(
    ...args: NameAndOptions<
      AbortOptions & { weights?: Input<readonly Input<number, Agent, World>[] | undefined, Agent, World> }
    >
  ): this {
    return this.addComposite(WeightedSelector, args);
  }

  /** A selector that tries its children by their `priority` option or `getPriority`, highest first. */
  prioritySelector(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(PrioritySelector, args);
  }

  /** A sequence that, after an abort, goes on from the child that was running. */
  resumingSequence(...args: NameAndOptions<OptionsOf<ResumingSequence, never, AbortOptions, Agent, World>>): this {
    return this.addComposite(ResumingSequence, args);
  }

  /** Runs the child that is named like a variable's value, or else the one named `default`. */
  switch(
    variable: Varying<unknown, Agent, World>,
    options?: OptionsOf<Switch, 'variable', TaskOptions, Agent, World>,
  ): this {
    return this.addTask('composite', Switch, options, { variable });
  }

  /** A state machine. Each child is a state, known by its name, and the first is the initial one. */
  states(name: string | undefined, options: StatesOptions<Agent, World>): this;
  states(options: StatesOptions<Agent, World>): this;
  states(...args: unknown[]): this {
    return this.addComposite(States, args);
  }

  /** Opens a composite from the arguments `(name, options)` or `(options)`. */
  protected addComposite(Class: TaskClass, [first, second]: readonly unknown[]): this {
    const isNamed = typeof first === 'string' || first === undefined;
    return isNamed
      ? this.addTask('composite', Class, second, { name: first })
      : this.addTask('composite', Class, first);
  }
}
