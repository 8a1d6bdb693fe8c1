import { variable, type Context } from 'ticktree';
import { CanSee, SpatialBuilder, type Point } from 'ticktree/spatial';
import type { Enemy, Player } from './enemy';
import { PlayAnimation } from './play-animation';

const EARSHOT = 12;
const ROUTE = [
  { x: 0, y: 0, z: 0 },
  { x: 4, y: 0, z: 0 },
];

const target = variable<Player | null>('target', null);
const strafeTo = variable<Point | null>('strafeTo', null);

function chooseSidestep({ position, forward }: Enemy, context: Context<Enemy>): void {
  const side = context.random() < 0.5 ? -1.5 : 1.5;
  context.set(strafeTo, { x: position.x + forward.z * side, y: 0, z: position.z - forward.x * side });
}

// A failed attack (no path, or no view) still counts as done, so that the enemy tries again while it has a target.
// prettier-ignore
export const enemyTree = new SpatialBuilder<Enemy>('Enemy')
  .service('Listen', (enemy, context) => context.set(target, enemy.listen(EARSHOT)), { interval: 0.25, deviation: 0.05 })
  .repeat()
    .selector()
      .blackboardGuard(target, 'isSet', { abort: 'both', restartOnChange: true })
      .returnSuccess()
      .sequence('Attack')
        .do('Shout', (enemy, context) => enemy.report(`goes for ${context.get(target)?.name}`))
        .moveTo(target, { name: 'Chase', speed: 4, acceptanceRadius: 3 })
        .repeat(Infinity, { endOnFailure: true })
          .sequence('Fight')
            .turnToFace(target)
            .do('Choose a side', chooseSidestep)
            .guard(CanSee, { target, range: 6, angle: 120, abort: 'self' })
            .simpleParallel('Strafe and shoot')
              .moveTo(strafeTo, { name: 'Strafe', speed: 1.5, faceMovement: false })
              .cooldown(0.5)
                .do('Shoot', (enemy, context) => enemy.report(`shoots at ${context.get(target)?.name}`))
            .end()
          .end()
      .end()
      .sequence('Patrol')
        .do('Relax', (enemy) => enemy.report('patrols'))
        .patrol(ROUTE, { mode: 'once', speed: 2 })
        .action(PlayAnimation, { name: 'Look around', seconds: 2 })
      .end()
    .end()
  .build();
