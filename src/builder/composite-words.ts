import { Parallel } from '../catalogue/composites/parallel';
import { ParallelComplete } from '../catalogue/composites/parallel-complete';
import { ParallelSelector } from '../catalogue/composites/parallel-selector';
import { Selector } from '../catalogue/composites/selector';
import { Sequence } from '../catalogue/composites/sequence';
import type { AbortOptions } from '../definition/task-spec';
import { CoreBuilder } from './core-builder';
import type { NameAndOptions, OptionsOf } from './options';

/** The built-in composites. Each is closed by `.end()`. */
export class CompositeWords<Agent = unknown> extends CoreBuilder<Agent> {
  /** Runs its children in order until one fails. */
  sequence(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(Sequence, args);
  }

  /** Runs its children in order until one succeeds. */
  selector(...args: NameAndOptions<AbortOptions>): this {
    return this.addComposite(Selector, args);
  }

  /** Runs its children side by side, until `succeed` of them have succeeded (all) or `fail` have failed (one). */
  parallel(...args: NameAndOptions<OptionsOf<Parallel, never, AbortOptions>>): this {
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
}
