import { Action, BehaviorManager, TreeBuilder, type Context, type TreeDefinition } from 'ticktree';
import { loadTree, TaskRegistry } from 'ticktree/data';
import { testTask } from 'ticktree/testing';
import { expectTypeOf, test } from 'vitest';

interface Colony {
  hunger: Float32Array;
  night: boolean;
}

class Eat extends Action<number, Pick<Colony, 'hunger'>> {
  onUpdate() {
    expectTypeOf(this.context.world.hunger).toEqualTypeOf<Float32Array>();
    return true;
  }
}

class Rest extends Action<number> {
  onUpdate() {
    return true;
  }
}

const isNight = (_: number, { world }: Context<number, Colony>) => world.night;

test('functions get the world of their builder', () => {
  new TreeBuilder<number, Colony>('Worker')
    .guard('Night', isNight)
    .service('Look', (_, { world }) => expectTypeOf(world).toEqualTypeOf<Colony>())
    .condition('Any world', (_: number, context: Context<number>) => context.time > 1);
});

test('a class fits a builder whose world has what it needs', () => {
  new TreeBuilder<number, Colony>('Worker').action(Eat).action(Rest);
  // @ts-expect-error This builder has no world.
  new TreeBuilder<number>('Worker').action(Eat);
  // @ts-expect-error This world has no hunger.
  new TreeBuilder<number, { night: boolean }>('Worker').action(Eat);
  testTask(Eat, { agent: 0, world: { hunger: new Float32Array(1) } });
});

test('so does it fit a registry', () => {
  const registry = new TaskRegistry<number, Colony>()
    .add({ Eat, Rest, isNight })
    .add('isDay', (_, { world }) => !world.night);
  expectTypeOf(loadTree('', { registry })).toEqualTypeOf<TreeDefinition<number, Colony>>();
  // @ts-expect-error This registry has no world.
  new TaskRegistry<number>().add('Eat', Eat);
});

test("a manager's world is checked against its trees", () => {
  const worker = new TreeBuilder<number, Pick<Colony, 'hunger'>>('Worker').action(Eat).build();
  const idler = new TreeBuilder<number>('Idler').action(Rest).build();
  const manager = new BehaviorManager({ world: { hunger: new Float32Array(1), night: false } });
  manager.spawn(worker, 0);
  manager.spawn(idler, 0);
  manager.swap(idler, worker);
  // @ts-expect-error A number is no colony.
  new BehaviorManager({ world: 5 }).spawn(worker, 0);
  // @ts-expect-error This world has no hunger.
  new BehaviorManager({ world: { night: true } }).spawn(worker, 0);
  // @ts-expect-error It has no world.
  new BehaviorManager().spawn(worker, 0);
  // @ts-expect-error The same on a swap.
  new BehaviorManager().swap(idler, worker);
  // @ts-expect-error A subtree cannot need more than the tree around it.
  new TreeBuilder<number>('Outer').subtree(worker);
  // An annotation may leave the world out.
  expectTypeOf(worker).toExtend<TreeDefinition<number>>();
  expectTypeOf(manager).toExtend<BehaviorManager>();
});
