import { TreeBuilder, variable, type TaskStatus } from 'ticktree';
import { randomPointNear, type Point } from './geometry';
import type { Guard } from './guard';

export const PATROL_RADIUS = 20;
export const SIGHT_RANGE = 10;
export const ATTACK_RANGE = 3;
const WALK_SPEED = 5;
const RUN_SPEED = 7;

const waypoint = variable<Point>('waypoint', { x: 0, y: 0 });
const leftPost = variable('leftPost', false);

const untilArrived = (arrived: boolean): TaskStatus => (arrived ? 'success' : 'running');

// prettier-ignore
export const guardTree = new TreeBuilder<Guard>('Guard', { restartWhenComplete: true })
  .selector()
    // 'both': seeing the player interrupts the branches below, and losing the player interrupts this one.
    .sequence('Fight', { abort: 'both' })
      .condition('Sees player', (guard) => guard.distanceToPlayer() <= SIGHT_RANGE)
      .do('Leave post', (_, context) => context.set(leftPost, true))
      .selector()
        // 'lowerPriority': coming into range interrupts the chase, but stepping out of it does not cut a swing short.
        .sequence('Attack', { abort: 'lowerPriority' })
          .condition('In range', (guard) => guard.distanceToPlayer() <= ATTACK_RANGE)
          .do('Strike', (guard) => guard.strike())
          .wait(1)
        .end()
        .action('Chase', (guard, context) =>
          untilArrived(guard.move('chasing', guard.player.position, RUN_SPEED * context.deltaTime)))
      .end()
    .end()
    .sequence('Return')
      .compare(leftPost, '==', true)
      .action('Walk home', (guard, context) =>
        untilArrived(guard.move('returning home', guard.home, WALK_SPEED * context.deltaTime)))
      .do('Back at post', (_, context) => context.set(leftPost, false))
    .end()
    .sequence('Patrol')
      .do('Pick a waypoint', (guard, context) =>
        context.set(waypoint, randomPointNear(guard.home, PATROL_RADIUS, context.random)))
      .action('Walk there', (guard, context) =>
        untilArrived(guard.move('patrolling', context.get(waypoint), WALK_SPEED * context.deltaTime)))
      .wait(0.5)
    .end()
  .end()
  .build();
