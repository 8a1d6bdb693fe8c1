import { BRAND } from '../common/brand';
import { describe } from '../common/text';
import { isKey, type Value, type Variable, type VariableKey } from './variable';

/** One entry of a subtree's `bind` option. */
export interface Binding {
  readonly key: VariableKey;
  /** A variable of the outer tree, or a constant. */
  readonly value: unknown;
}

/**
 * Replaces `key` inside one use of a subtree: with another variable, or with a variable of that use's own
 * that starts at a constant. An array is copied for each agent; any other object is used as it is.
 */
export function bind<T>(key: Variable<T>, value: NoInfer<Value<T>>): Binding {
  if (!isKey(key)) throw new TypeError(`bind() takes a key made by variable() first, not ${describe(key)}.`);
  return Object.freeze({ [BRAND]: 'binding', key, value });
}
