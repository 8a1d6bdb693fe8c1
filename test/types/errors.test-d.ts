import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { expectTypeOf, test } from 'vitest';

test('run is typed like spawn', () => {
  const manager = new BehaviorManager();
  const definition = new TreeBuilder<{ hp: number }>('T').idle().build();
  const { signal } = new AbortController();
  expectTypeOf(manager.run(definition, { hp: 1 }, { signal, seed: 1 })).toEqualTypeOf<
    Promise<'success' | 'failure' | 'inactive'>
  >();
  void manager.run(new TreeBuilder('T').idle().build());
  // @ts-expect-error The tree needs an agent.
  void manager.run(definition);
  // @ts-expect-error The agent has no hp.
  void manager.run(definition, { mana: 1 });
});

test('catchError stores text', () => {
  new TreeBuilder('T').catchError({ store: variable('problem', '') });
  // @ts-expect-error The variable holds a number.
  new TreeBuilder('T').catchError({ store: variable('count', 0) });
});
