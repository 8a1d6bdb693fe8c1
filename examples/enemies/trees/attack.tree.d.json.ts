// Written by ticktree/vite from the tree file beside it. Commit it, and do not edit it.
import type { CompiledDefinition, EventKey, Variable } from "ticktree/core";
import type * as Tasks from "../tasks.js";

type Variables = {
  /** What it strikes with. */
  readonly weapon: Variable<"club" | "shield" | "arrow" | "dagger" | "hammer">;
  /** The health that a hit takes. */
  readonly power: Variable<number>;
  /** How near it must be, in metres. */
  readonly reach: Variable<number>;
  /** The time that the hero has to step away. */
  readonly windUp: Variable<number>;
};
type Events = {
  readonly marker: EventKey<unknown[]>;
};
type Definition = CompiledDefinition<Variables, [typeof Tasks.Animate, typeof Tasks.Strike, typeof Tasks.Say]>;

export declare const variables: Variables;
export declare const events: Events;
declare const definition: Definition;
export default definition;
