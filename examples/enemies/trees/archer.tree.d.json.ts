// Written by ticktree/vite from the tree file beside it. Commit it, and do not edit it.
import type { CompiledDefinition, EventKey, Variable } from "ticktree/core";
import type * as Tasks from "../tasks.js";

type Variables = {
  /** The health that it spawns with. */
  readonly maxHealth: Variable<number>;
  /** What is left. The game writes it. */
  readonly health: Variable<number>;
  /** The health that an arrow takes. */
  readonly damage: Variable<number>;
  /** The arrows left. */
  readonly ammo: Variable<number>;
  /** How far it shoots, in metres. */
  readonly range: Variable<number>;
  /** How near it must be, in metres. */
  readonly reach: Variable<number>;
};
type Events = {
  readonly marker: EventKey<unknown[]>;
};
type Definition = CompiledDefinition<Variables, [typeof Tasks.Strike, typeof Tasks.Say, typeof Tasks.Animate]>;

export declare const variables: Variables;
export declare const events: Events;
declare const definition: Definition;
export default definition;
