import { expectTypeOf, test } from 'vitest';
import { Action, bind, computed, param, TreeBuilder, variable } from 'ticktree';

interface Npc {
  patience: number;
  name: string;
}

class Shout extends Action {
  volume = param(1);
  format = param<((text: string) => string) | undefined>(undefined, { type: 'function' });
  said = param.output<number>();
  override onUpdate(): boolean {
    return true;
  }
}

const builder = new TreeBuilder<Npc, { wind: number }>('T');
const health = variable('health', 1);

test('a computed value knows the agent and the world from where it stands', () => {
  builder.wait(computed((npc, { world }) => npc.patience + world.wind));
  builder.action(Shout, { volume: computed((npc) => npc.patience), format: (text) => text.trim() });
  builder.compare(
    computed((npc) => npc.patience),
    '<',
    health,
  );
  builder.weightedSelector({ weights: [1, computed((npc) => npc.patience)] });
  builder.states({ transitions: [{ to: 'a', after: computed((npc) => npc.patience) }] });
  builder.utility('Rest', [{ input: health, weight: computed((npc) => npc.patience) }]);
  builder.switch(computed((npc) => npc.name));
  builder.do('Read', (_, context) => {
    expectTypeOf(context.get(computed((npc: Npc) => npc.name))).toEqualTypeOf<string>();
  });
});

test('it has to fit', () => {
  const patience = computed((npc: Npc) => npc.patience);
  // @ts-expect-error It gives text.
  builder.wait(computed((npc: Npc) => npc.name));
  // @ts-expect-error It is for another agent.
  builder.wait(computed((ship: { fuel: number }) => ship.fuel));
  // @ts-expect-error An output takes a variable.
  builder.action(Shout, { said: patience });
  // @ts-expect-error So does a binding.
  bind(health, patience);
});
