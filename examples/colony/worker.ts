import { Action, param, variable, type Context, type TreeDefinition } from 'ticktree';
import { distanceTo, SpatialBuilder } from 'ticktree/spatial';
import type { Colony } from './world';

export const SEATS = 4;
export const timber = variable<number | null>('timber', null, { entity: true });
const threat = variable<number | null>('threat', null, { entity: true });

type ColonyContext = Context<number, Colony>;
const storeOf = (id: number, { world }: ColonyContext): number => world.villageOf[id].store;
const treesNear = (id: number, { world }: ColonyContext): number[] => world.villageOf[id].trees;
export const enemiesNear = (id: number, { world }: ColonyContext): number[] => world.villageOf[id].enemies;

class TakeWood extends Action<number, Colony> {
  static override meta = { type: 'takeWood' };
  from = param.required<number | null>();

  override onUpdate(): boolean {
    const { Wood } = this.context.world;
    Wood[this.from.value!]--;
    Wood[this.agent]++;
    return true;
  }
}

function unload(id: number, context: ColonyContext): void {
  const { Wood } = context.world;
  Wood[storeOf(id, context)] += Wood[id];
  Wood[id] = 0;
}

/** Flees, eats, hauls or chops, in that order of priority. */
// prettier-ignore
export const worker: TreeDefinition<number> = new SpatialBuilder<number, Colony>('Worker', { restartWhenComplete: true })
  .perceive(enemiesNear, { target: threat, range: 4, loseRange: 6, angle: 360, memory: 1, interval: 0.5, deviation: 0.1 })
    .selector()
      .blackboardGuard(threat, 'isSet', { abort: 'both' })
        .flee(threat, 10, { speed: 5, id: 'flee' })
      .guard('Is hungry', (id, { world }) => world.Hunger[id] > 80, { abort: 'lowerPriority' })
        .sequence()
          .moveTo(storeOf, { speed: 3, acceptanceRadius: 1 })
          // The table has only a few seats. The other workers sleep in line.
          .claim(storeOf, { max: SEATS, entity: true, id: 'seat' })
            .wait(1.5, { id: 'eat' })
          .do('Feel full', (id, { world }) => (world.Hunger[id] = 0))
        .end()
      .guard('Has wood', (id, { world }) => world.Wood[id] > 0)
        .sequence('Haul')
          .moveTo(storeOf, { speed: 2, acceptanceRadius: 1, id: 'haul' })
          .do('Unload', unload)
        .end()
      .sequence('Work', { id: 'work' })
        .pickBest(treesNear, timber, {
          skipClaimed: true,
          filter: (tree, _, { world }) => world.Wood[tree] >= 1,
          considerations: [
            { name: 'near', input: distanceTo, from: 40, to: 0, curve: 'quadratic', weight: 2 },
            { name: 'tall', input: (tree, _, { world }) => world.Wood[tree], to: 3 },
          ],
        })
        .claim(timber, { id: 'timber' })
          .sequence('Chop', { id: 'chop' })
            .moveTo(timber, { speed: 3, acceptanceRadius: 0.5 })
            .wait(2)
            .action(TakeWood, { from: timber })
          .end()
      .end()
      .wait([1, 2], { name: 'Nothing to do' })
    .end()
  .build();
