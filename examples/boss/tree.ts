import { event, variable } from 'ticktree';
import { BossBuilder } from './boss-builder';
import type { Performer } from './perform';

export const health = variable('health', 100);
export const taunted = event('taunted');

// Branches are in order of priority, and 'lowerPriority' lets each one interrupt those below it.
// prettier-ignore
export const bossTree = new BossBuilder<Performer>('Boss')
  .repeat()
    .selector()
      .sequence('Die', { abort: 'lowerPriority' })
        .compare(health, '<=', 0)
        .perform('Die', 1)
        .do('Stop thinking', (_, context) => context.tree.stop())
      .end()
      .sequence('Skill', { abort: 'lowerPriority' })
        .hasReceivedEvent(taunted)
        .perform('Firestorm', 1.5)
      .end()
      .sequence('Attack', { abort: 'lowerPriority' })
        .atMostEvery(5)
        .perform('Attack', 1)
      .end()
      .sequence('Track', { abort: 'lowerPriority' })
        .atMostEvery(5)
        .perform('Track', 1.5)
      .end()
      .perform('Idle', Infinity)
    .end()
  .build();
