import {
  type Action,
  BehaviorManager,
  TreeBuilder,
  type BehaviorTree,
  type CompiledDefinition,
  type Context,
  type SpawnOptions,
  type TreeDefinition,
  type Variable,
} from 'ticktree';
import { CoreManager } from 'ticktree/core';
import { loadTree } from 'ticktree/data';
import { testTree } from 'ticktree/testing';
import { expectTypeOf, test } from 'vitest';

interface Npc {
  hunger: number;
  name: string;
}

type Eat = new () => Action<{ hunger: number }, { food: number }>;

type Keys = {
  readonly target: Variable<number | null>;
  readonly mood: Variable<'calm' | 'angry'>;
  readonly night: Variable<boolean> & { readonly scope: 'global' };
};

declare const npc: Npc;
declare const guard: CompiledDefinition<Keys, [(npc: Npc) => boolean]>;
declare const archer: CompiledDefinition<{ readonly arrows: Variable<number> }>;
const manager = new BehaviorManager();

test('starting values go by the keys of a compiled tree', () => {
  expectTypeOf(manager.spawn(guard, npc, { variables: { target: 5, mood: 'calm' } })).toEqualTypeOf<
    BehaviorTree<Npc>
  >();
  // @ts-expect-error There is no such variable.
  manager.spawn(guard, npc, { variables: { target: 5, tragte: 1 } });
  // @ts-expect-error It is not among the choices.
  manager.spawn(guard, npc, { variables: { mood: 'sad' } });
  // @ts-expect-error A global is set on the manager.
  manager.spawn(guard, npc, { variables: { night: true } });
  // @ts-expect-error There is no such variable.
  new CoreManager().spawn(guard, npc, { variables: { tragte: 1 } });
  void manager.run(archer, undefined, { variables: { arrows: 1 } });
  // @ts-expect-error It holds a number.
  void manager.run(archer, undefined, { variables: { arrows: 'many' } });
});

test('a test may also set globals', () => {
  testTree(guard, { agent: npc, variables: { target: null, night: true } });
  // @ts-expect-error There is no such variable.
  testTree(guard, { agent: npc, variables: { tragte: 1 } });
});

test('a compiled tree without variables takes none', () => {
  const bare = {} as CompiledDefinition<Record<never, never>>;
  manager.spawn(bare, npc, { variables: {} });
  // @ts-expect-error There is no such variable.
  manager.spawn(bare, npc, { variables: { target: 5 } });
});

test('other definitions take any variable', () => {
  const options: SpawnOptions = { variables: { anything: 1 } };
  manager.spawn(new TreeBuilder<Npc>('Built').idle().build(), npc, options);
  manager.spawn(loadTree<Npc>(''), npc, { variables: { anything: 1 } });
  manager.spawn(guard as TreeDefinition<Npc>, npc, options);
  const spawn = <Definition extends TreeDefinition<Npc>>(definition: Definition) =>
    manager.spawn(definition, npc, { variables: { anything: 1 } });
  spawn(guard);
});

test('a compiled tree goes wherever a definition does', () => {
  const all: TreeDefinition<Npc>[] = [guard, archer];
  new TreeBuilder<Npc>('Outer').subtree(guard);
  all[0].replace('id', guard);
  manager.spawn<Npc>(guard, npc).swap(archer);
  manager.spawn(guard, npc, { seed: 1 } as SpawnOptions);
  manager.spawn(npc.hunger > 1 ? guard : archer, npc);
  for (const definition of [guard, archer]) manager.spawn(definition, npc, { seed: 1 });
});

test('it needs all that its classes and functions do', () => {
  type IsNight = (agent: unknown, context: Context<unknown, { night: boolean }>) => boolean;
  type Score = (candidate: string, agent: { name: string }) => number;
  const worker = {} as CompiledDefinition<Keys, [Eat, IsNight, () => void], [Score]>;
  const colony = new BehaviorManager({ world: { food: 1, night: true } });
  colony.spawn(worker, npc);
  // @ts-expect-error The class needs hunger.
  colony.spawn(worker, { name: 'Ann' });
  // @ts-expect-error The score needs a name.
  colony.spawn(worker, { hunger: 1 });
  // @ts-expect-error The class needs food.
  new BehaviorManager({ world: { night: true } }).spawn(worker, npc);
  // @ts-expect-error The function needs the night.
  new BehaviorManager({ world: { food: 1 } }).spawn(worker, npc);
  manager.spawn(archer);
});

test('tasks without types need nothing, and hide nothing', () => {
  type Untyped = ReturnType<typeof JSON.parse>;
  type Definition = CompiledDefinition<Keys, [Untyped, (agent: Untyped, context: Untyped) => void, (npc: Npc) => void]>;
  expectTypeOf<Definition>().toEqualTypeOf<TreeDefinition<Npc, unknown, Keys>>();
});
