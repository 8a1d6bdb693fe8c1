import { TreeBuilder } from 'ticktree';
import { FailUnlessReady } from './fail-unless-ready';
import { MoveTo, type Mover, type Point } from './move-to';
import type { KnowsPlayer } from './player';
import { PlayerIs } from './player-is';

export interface Ferry extends Mover, KnowsPlayer {
  say(text: string): void;
}

export const DOCK: Point = { x: 6, y: 0 };
export const ISLAND: Point = { x: 6, y: 12 };

// prettier-ignore
export const ferryTree = new TreeBuilder<Ferry>('Ferry')
  .sequence()
    .untilSuccess()
      .condition(PlayerIs, { state: 'calling' })
    .do('Answer', (ferry) => ferry.say('Coming!'))
    .action(MoveTo, { target: DOCK, speed: 3 })
    .untilSuccess()
      .decorator(FailUnlessReady)
        .sequence('Boarding call')
          .do('Call', (ferry) => ferry.say('All aboard?'))
          .wait(1.5)
        .end()
    .do('Cast off', (ferry) => ferry.say('Casting off.'))
    .action(MoveTo, { target: ISLAND, speed: 4 })
    .do('Land', (ferry) => ferry.say('Here we are.'))
  .end()
  .build();
