// Written by ticktree/vite from the tree file beside it. Commit it, and do not edit it.
import type { CompiledDefinition, Variable } from "ticktree/core";
import type * as Tasks from "./tasks.js";

type Variables = {
  readonly intruder: Variable<unknown> & { readonly scope: "global" };
  readonly alarm: Variable<unknown>;
  readonly lead: Variable<unknown>;
  readonly route: Variable<unknown[]>;
};
type Events = Record<never, never>;
type Definition = CompiledDefinition<Variables, [typeof Tasks.listen, typeof Tasks.track, typeof Tasks.whistle, typeof Tasks.alertSquad, typeof Tasks.strike, typeof Tasks.LookAround]>;

export declare const variables: Variables;
export declare const events: Events;
declare const definition: Definition;
export default definition;
