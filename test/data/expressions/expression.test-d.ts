import { expectTypeOf, test } from 'vitest';
import { TreeBuilder, variable } from 'ticktree';
import { expression } from 'ticktree/data';

interface Npc {
  foes: { hp: number }[];
}

test('an expression goes where a value or a function does', () => {
  const ammo = variable('ammo', 3);
  const foe = variable<{ hp: number } | null>('foe', null);
  new TreeBuilder<Npc>('T')
    .sequence()
    .condition('Test', expression('ammo > 0', [ammo]))
    .wait(expression('ammo / 2', [ammo]))
    .setVariable(ammo, expression('ammo - 1', [ammo]))
    .pickBest((npc) => npc.foes, foe, {
      filter: expression('candidate.hp > 0'),
      score: expression('-candidate.hp'),
    })
    .end();
  expectTypeOf(expression<number>('1')).returns.toEqualTypeOf<number>();
});
