// What a loaded definition does not hold itself, but `saveTree` needs to write the same file again.
import type { AnyRegistry } from './task-registry';

export interface Origin {
  readonly registry: AnyRegistry;
  readonly schema: string | undefined;
}

export const origins = new WeakMap<object, Origin>();

/** The reference of each definition that was loaded as the value `{ "$tree": reference }`. */
export const valueReferences = new WeakMap<object, string>();
