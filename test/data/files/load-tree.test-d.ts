import { expectTypeOf } from 'vitest';
import type { TreeDefinition } from 'ticktree';
import { loadTree, TaskRegistry } from 'ticktree/data';

interface Wolf {
  hunger: number;
}

const registry = new TaskRegistry().add('isHungry', (wolf: Wolf) => wolf.hunger > 5);
expectTypeOf(loadTree<Wolf>('', { registry })).toEqualTypeOf<TreeDefinition<Wolf>>();
expectTypeOf(loadTree('', { resolve: (ref) => ref })).toEqualTypeOf<TreeDefinition>();
expectTypeOf(loadTree('', { resolve: () => new Uint8Array() })).toEqualTypeOf<TreeDefinition>();
expectTypeOf(loadTree('', { resolve: () => ({ format: 'ticktree' }) })).toEqualTypeOf<TreeDefinition>();
expectTypeOf(loadTree('', { resolve: async (ref) => ref })).toEqualTypeOf<TreeDefinition | Promise<TreeDefinition>>();
