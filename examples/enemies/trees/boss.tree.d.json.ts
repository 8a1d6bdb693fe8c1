// Written by ticktree/vite from the tree file beside it. Commit it, and do not edit it.
import type { CompiledDefinition, EventKey, Variable } from "ticktree/core";
import type * as Tasks from "../tasks.js";

type Variables = {
  /** The health that it spawns with. */
  readonly maxHealth: Variable<number>;
  /** What is left. The game writes it. */
  readonly health: Variable<number>;
  /** The health that its hammer takes. */
  readonly damage: Variable<number>;
  /** How far its quake reaches, in metres. */
  readonly quakeRadius: Variable<number>;
  /** The least blow that stuns it. */
  readonly poise: Variable<number>;
  /** The blow that stunned it last. */
  readonly blow: Variable<number>;
};
type Events = {
  readonly hit: EventKey<[number, ...unknown[]]>;
  readonly marker: EventKey<unknown[]>;
};
type Definition = CompiledDefinition<Variables, [typeof Tasks.Say, typeof Tasks.Strike, typeof Tasks.Animate]>;

export declare const variables: Variables;
export declare const events: Events;
declare const definition: Definition;
export default definition;
