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

/** Brands every instance of a class, at no cost per instance. */
export function brand(Class: { prototype: object }, name: Brand | undefined): void {
  Object.defineProperty(Class.prototype, BRAND, { value: name });
}
