// The types with which a compiled tree file is declared. Nothing here exists at run time.
import type { AnyKeys } from '../blackboard/keys';
import type { TreeDefinition } from './tree-definition';

/**
 * The default export of a compiled tree file. `Keys` is the type of its `variables`. It needs of the agent and the world
 * all that the classes and functions in `Tasks` do. Those in `Tests` take a candidate, or an event's arguments, before the agent.
 */
export type CompiledDefinition<Keys extends AnyKeys, Tasks extends unknown[] = [], Tests extends unknown[] = []> = [
  NeedsOfEach<Tasks, false> | NeedsOfEach<Tests, true> | Needs<unknown, unknown>,
] extends [(agent: infer Agent, world: infer World) => void]
  ? TreeDefinition<Agent, World, Keys>
  : never;

/** A parameter with no stated type needs nothing. As `any` it would hide what the other tasks need. */
type Stated<T> = 0 extends 1 & T ? unknown : T;

type Needs<Agent, World> = (agent: Stated<Agent>, world: Stated<World>) => void;

type WorldOf<Context> = Stated<Context> extends { readonly world: infer World } ? World : unknown;

type NeedsOfEach<List extends unknown[], IsTest> = {
  [Index in keyof List]: NeedsOf<Stated<List[Index]>, IsTest>;
}[number];

type NeedsOf<Task, IsTest> = Task extends new () => {
  readonly '~needs': (agent: infer Agent, world: infer World) => void;
}
  ? Needs<Agent, World>
  : IsTest extends true
    ? Task extends (subject: never, agent: infer Agent, context: infer Context) => void
      ? Needs<Agent, WorldOf<Context>>
      : never
    : Task extends (agent: infer Agent, context: infer Context, ...rest: never[]) => void
      ? Needs<Agent, WorldOf<Context>>
      : never;
