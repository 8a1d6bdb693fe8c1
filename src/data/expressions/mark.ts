// What saving needs of an expression. It is a module apart, so that code which only saves ships no parser.
import type { AnyFunction } from '../files/registry-entries';

/** An expression has the registered functions that it calls under this key, by name. Its own `name` is its text. */
export const CALLS: unique symbol = /* @__PURE__ */ Symbol.for('ticktree.expression');

/** Gives nothing for any other value, such as one that `computed` made. */
export function callsOf(value: object): ReadonlyMap<string, AnyFunction> | undefined {
  return (value as { [CALLS]?: ReadonlyMap<string, AnyFunction> })[CALLS];
}
