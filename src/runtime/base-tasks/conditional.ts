import { brand } from '../common/brand';
import { Task } from './task';

/**
 * When a watched conditional aborts: when its answer changes, on every success, or never. A negated guard takes
 * `'success'` for `'change'`. `'open'` is like `'success'`, but a negated guard then aborts on every failure of its test.
 */
export type AbortsOn = 'change' | 'success' | 'open' | 'never';

/**
 * A leaf that answers at once, with success or failure. Under a composite with an abort type it is watched:
 * `onUpdate` alone is then called again in later ticks.
 */
export abstract class Conditional<Agent = unknown, World = unknown> extends Task<Agent, World> {
  /**
   * Set to false if the answer depends only on the params. A watch is then checked only after one of their
   * variables has changed or `wake()` was called, and lets the tree sleep. Subclasses do not inherit it.
   */
  declare static readonly polled?: boolean;

  /** For the type checker only. */
  declare readonly '~kind': 'conditional';

  /** When a watch on it aborts. The default is `'change'`. */
  abortsOn: AbortsOn = 'change';
}
brand(Conditional, 'conditional');
