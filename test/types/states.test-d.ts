import { TreeBuilder, event, variable } from 'ticktree';
import { expectTypeOf } from 'vitest';

interface Npc {
  health: number;
}
const builder = new TreeBuilder<Npc, { night: boolean }>('T');
const [state, level] = [variable('state', ''), variable('level', 0)];

builder.states('M', {
  current: state,
  transitions: [
    { from: ['A', 'B'], to: 'C', on: event<[damage: number]>('hit'), after: level },
    { to: 'A', when: [level, '>', 3], result: 'failure' },
    {
      to: 'B',
      when(npc, context) {
        expectTypeOf(npc).toEqualTypeOf<Npc>();
        return context.world.night;
      },
    },
  ],
});
// @ts-expect-error A state's name is a string.
builder.states({ transitions: [], current: level });
// @ts-expect-error A variable by itself must be a boolean.
builder.states({ transitions: [{ to: 'A', when: level }] });
// @ts-expect-error A transition needs a target.
builder.states({ transitions: [{ from: 'A' }] });
// @ts-expect-error Only transitions change the state.
builder.states({ transitions: [], abort: 'self' });

enum Order {
  Dig,
  Haul,
}
builder.switch(level, { cases: Order, restartOnChange: true }).switch(level, { cases: ['Dig', 'Haul'] });

const wound = event<[damage: number]>('wound');
const foe = variable<number | null>('foe', null, { entity: true });
new TreeBuilder('T')
  .states({
    resume: true,
    transitions: [
      { to: 'A', when: foe },
      { to: 'A', on: wound, where: ([damage]: [number]) => damage > 9, store: foe },
    ],
  })
  .waitForEvent(wound, { where: ([damage]) => damage > 9, store: foe })
  .hasReceivedEvent(wound, { where: ([damage]) => damage > 9 })
  // @ts-expect-error The argument is a number.
  .waitForEvent(wound, { where: ([damage]) => damage.length })
  // @ts-expect-error The variable does not take a number.
  .waitForEvent(wound, { store: variable('name', '') });
