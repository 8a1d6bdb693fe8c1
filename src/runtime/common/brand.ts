// An app can load the ESM and CommonJS copies together, so `instanceof` cannot tell what is ours.
export const BRAND: unique symbol = Symbol.for('ticktree.brand');

export type Brand =
  | 'variable'
  | 'event'
  | 'param'
  | 'binding'
  | 'definition'
  | 'tree'
  | 'builtIn'
  | 'blackboard'
  | 'context'
  | 'action'
  | 'conditional'
  | 'composite'
  | 'decorator';

export function brandOf(value: unknown): Brand | undefined {
  return (value as { [BRAND]?: Brand } | null | undefined)?.[BRAND];
}

/** Brands every instance of a class, at no cost per instance, and keeps it out of proxies. */
export function brand(Class: { prototype: object }, name: Brand | undefined): void {
  Object.defineProperty(unproxied(Class.prototype), BRAND, { value: name });
}

/**
 * Makes reactive stores hold an object, or all that have it for their prototype, as it is. A proxy cannot read private
 * fields, and is another key in a map. Vue looks for `__v_skip`, and Valtio for the key of an iterator, whatever its value.
 */
export function unproxied<T extends object>(object: T): T {
  return Object.defineProperties(object, { __v_skip: { value: true }, [Symbol.iterator]: { writable: true } });
}
