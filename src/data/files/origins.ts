// What a loaded definition does not hold itself, but `saveTree` needs to write the same file again.
import type { JsonObject } from './format';
import type { AnyRegistry } from './task-registry';

export interface Origin {
  readonly registry: AnyRegistry;
  readonly schema: string | undefined;
  /** For a variant, what its own file says. */
  readonly variant?: JsonObject;
  /** The path of its file, if that was given. */
  readonly path?: string;
  /** The paths of all files that it was made from, other than its own. */
  readonly parts?: readonly string[];
}

export const origins = new WeakMap<object, Origin>();

/** The `extends` of a definition that was loaded from a variant. */
export function baseRefOf(definition: object): string | undefined {
  return origins.get(definition)?.variant?.extends as string | undefined;
}

/** The reference of each definition that was loaded as the value `{ "$tree": reference }`. */
export const valueReferences = new WeakMap<object, string>();
