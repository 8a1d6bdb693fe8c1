// Written by ticktree/vite from the tree file beside it. Commit it, and do not edit it.
import type { CompiledDefinition, EventKey, Variable } from "ticktree/core";
import type * as Tasks from "../tasks.js";

type Variables = {
  /** The health that it spawns with. */
  readonly maxHealth: Variable<number>;
  /** What is left. The game writes it. */
  readonly health: Variable<number>;
  /** The health that its club takes. */
  readonly damage: Variable<number>;
  /** The wind-up of its club. */
  readonly swingTime: Variable<number>;
  /** The share of its health below which it runs. */
  readonly fleeBelow: Variable<number>;
  /** The least blow that makes it flinch. */
  readonly poise: Variable<number>;
  /** How near it must be, in metres. */
  readonly reach: Variable<number>;
};
type Events = {
  readonly hit: EventKey<unknown[]>;
  readonly marker: EventKey<unknown[]>;
};
type Definition = CompiledDefinition<Variables, [typeof Tasks.Say, typeof Tasks.Animate, typeof Tasks.Strike]>;

export declare const variables: Variables;
export declare const events: Events;
declare const definition: Definition;
export default definition;
