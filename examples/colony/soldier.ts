import { entityExists } from 'bitecs';
import { variable, type Context, type TreeDefinition } from 'ticktree';
import { SpatialBuilder } from 'ticktree/spatial';
import { enemiesNear } from './worker';
import { foe, type Colony } from './world';

export const ATTACK_PLACES = 2;
const seen = variable<number | null>('seen', null, { entity: true });

type ColonyContext = Context<number, Colony>;
const isAlive = (enemy: number, _: number, { world }: ColonyContext): boolean =>
  entityExists(world, enemy) && world.Health[world.indexOf(enemy)] > 0;

/** A squad fights the first enemy that one of its members sees, until that one is beaten. */
function report(id: number, context: ColonyContext): void {
  const current = context.get(foe);
  if (current === null || !isAlive(current, id, context)) context.set(foe, context.get(seen));
}

/** Goes over to the village's other squad. `foe`, and the guard that observes it, follow at once. */
function changeSquad(id: number, { tree, world }: ColonyContext): void {
  const [old] = tree.squads;
  const { squads } = world.villageOf[id];
  // It joins first, so that it is never without a squad.
  tree.join(squads[(squads.indexOf(old) + 1) % squads.length]);
  tree.leave(old);
}

// prettier-ignore
export const soldier: TreeDefinition<number> = new SpatialBuilder<number, Colony>('Soldier', { restartWhenComplete: true })
  .perceive(enemiesNear, { target: seen, filter: isAlive, range: 12, loseRange: 16, angle: 360, memory: 3, interval: 0.5 })
    .service('Report', report, { interval: 0.5 })
      .selector()
        .blackboardGuard(foe, 'isSet', { abort: 'both', restartOnChange: true })
          .selector()
            // A soldier that has not had a turn at its squad's foe in this time is of more use to the other squad.
            .timeLimit(8)
              .claim(foe, { max: ATTACK_PLACES, id: 'place' })
                .sequence('Attack', { id: 'attack' })
                  .moveTo(foe, { speed: 4, acceptanceRadius: 1 })
                  .do('Strike', (_, context) => (context.world.Health[context.world.indexOf(context.get(foe)!)] -= 4))
                  .wait(0.5)
                .end()
            .do('Change squad', changeSquad)
          .end()
        .sequence()
          .returnSuccess().timeLimit(6).patrolWithin(15, { speed: 2 })
          .do('Change squad', changeSquad)
        .end()
      .end()
  .build();
