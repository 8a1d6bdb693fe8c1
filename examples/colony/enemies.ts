import { variable, type Context, type TreeDefinition } from 'ticktree';
import { reportNoise, SpatialBuilder } from 'ticktree/spatial';
import { FULL_HEALTH, replaceRaider, type Colony } from './world';

export const phase = variable('phase', '');
const health = variable('health', FULL_HEALTH);

type ColonyContext = Context<number, Colony>;
const storeOf = (id: number, { world }: ColonyContext): number => world.villageOf[world.indexOf(id)].store;
const recover = (id: number, { world }: ColonyContext): number => (world.Health[world.indexOf(id)] = FULL_HEALTH);

/** A beaten raider leaves for good, and a fresh one sets out from where it was. */
function leave(id: number, context: ColonyContext): void {
  const newcomer = replaceRaider(context.world, id);
  recover(newcomer, context);
  context.tree.manager.spawn(raider, newcomer);
  context.tree.destroy();
}

function roar(id: number, { tree, world }: ColonyContext): void {
  reportNoise(tree.manager, { x: world.Position.x[id], y: world.Position.y[id] }, { radius: 25, source: id });
}

// prettier-ignore
export const raider: TreeDefinition<number> = new SpatialBuilder<number, Colony>('Raider', { restartWhenComplete: true })
  .selector()
    .guard('Is beaten', (id, { world }) => world.Health[world.indexOf(id)] <= 0, { abort: 'lowerPriority' })
      .sequence()
        .flee(storeOf, 40, { speed: 6 })
        .wait(10)
        .do('Leave', leave)
      .end()
    .patrolWithin(20, { center: storeOf, speed: 1.5, pause: 2 })
  .end()
  .build();

// prettier-ignore
export const boss: TreeDefinition<number> = new SpatialBuilder<number, Colony>('Boss', { restartWhenComplete: true })
  .service('Feel wounds', (id, context) => context.set(health, context.world.Health[id]), { interval: 0.25 })
    .states('Phases', {
      current: phase,
      transitions: [
        { from: 'Stalk', to: 'Rage', when: [health, '<', 70] },
        { from: 'Rage', to: 'Retreat', when: [health, '<=', 0] },
        { from: 'Rage', to: 'Retreat', after: 30 },
        { from: 'Retreat', to: 'Stalk', result: 'success' },
      ],
    })
      .patrolWithin(15, { name: 'Stalk', center: storeOf, speed: 1 })
      .service('Rage', roar, { interval: 3 })
        .patrolWithin(8, { center: storeOf, speed: 2.5 })
      .sequence('Retreat')
        .flee(storeOf, 40, { speed: 6 })
        .do('Recover', recover)
        .wait(15)
      .end()
    .end()
  .build();
