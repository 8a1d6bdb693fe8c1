// The grunt of examples/enemies as a programmer would write it on ticktree/core, with functions for its expressions.
import { bind, CoreBuilder, event, variable } from 'ticktree/core';
import { Cooldown, HasReceivedEvent, Idle, Selector, Sequence, Subtree, Wait, WaitForEvent } from 'ticktree/core';
import { distanceTo, Flee, MoveTo } from 'ticktree/spatial';
import { Animate, Say, Strike } from './tasks.js';

const amount = (name, initial, description, range = { min: 0 }) =>
  variable(name, initial, { type: 'number', ...range, description });

const maxHealth = amount('maxHealth', 40, 'The health that it spawns with.', { min: 1 });
const health = amount('health', 40, 'What is left. The game writes it.');
const damage = amount('damage', 8, 'The health that its club takes.');
const swingTime = variable('swingTime', 1, { type: 'seconds', description: 'The wind-up of its club.' });
const fleeBelow = amount('fleeBelow', 0.3, 'The share of its health below which it runs.', { min: 0, max: 1 });
const poise = amount('poise', 15, 'The least blow that makes it flinch.');
const weapon = variable('weapon', 'club', {
  choices: ['club', 'shield', 'arrow', 'dagger', 'hammer'],
  description: 'What it strikes with.',
});
const power = amount('power', 1, 'The health that a hit takes.');
const reach = amount('reach', 1, 'How near it must be, in metres.');
const windUp = variable('windUp', 1, { type: 'seconds', description: 'The time that the hero has to step away.' });
const hit = event('hit');
const marker = event('marker');

const hero = (_, context) => context.world.hero;
const isInReach = (agent, context) => distanceTo(context.world.hero, agent, context) <= context.get(reach) + 0.5;
const isBadlyHurt = (_, context) => context.get(health) / context.get(maxHealth) < context.get(fleeBelow);
const isHard = ([blow], _, context) => blow >= context.get(poise);

// prettier-ignore
const attack = new CoreBuilder('Attack', {
  description: 'Closes in, plays the attack and strikes when its blow lands. Each enemy binds the numbers of its own weapon.',
})
  .composite(Sequence, { id: 'attack' })
    .action(MoveTo, { name: 'Close in', id: 'approach', speed: 4, acceptanceRadius: reach, target: hero })
    .decorator(Animate, { name: 'Play the attack', id: 'animate', clip: weapon, windUp })
      .composite(Sequence, { id: 'swing' })
        .action(WaitForEvent, { name: 'Wind up', id: 'wind-up', event: marker, where: ([name]) => name === 'impact' })
        .composite(Selector, { name: 'Hit or miss', id: 'outcome' })
          .guard('Still in reach', isInReach, { id: 'in-reach' })
            .action(Strike, { name: 'Hit', id: 'hit', weapon, damage: power })
          .action(Say, { name: 'Miss', id: 'miss', text: 'misses' })
        .end()
        .action(WaitForEvent, { name: 'Follow through', id: 'follow-through', event: marker, where: ([name]) => name === 'end' })
      .end()
  .end()
  .build();

// prettier-ignore
export default new CoreBuilder('Grunt', {
  description: 'Growls, swings a club, flinches at a heavy blow, and runs when badly hurt.',
  restartWhenComplete: true,
})
  .declare(maxHealth, health, fleeBelow, poise)
  .composite(Selector, { id: 'grunt' })
    .guard('Badly hurt', isBadlyHurt, { id: 'flee', abort: 'both' })
      .composite(Sequence, { name: 'Run', id: 'run' })
        .action(Say, { id: 'cry', text: 'runs away' })
        .action(Flee, { id: 'escape', speed: 5, threat: hero, distance: 20 })
        .action(Idle, { name: 'Cower', id: 'cower' })
      .end()
    .composite(Sequence, { name: 'Flinch', id: 'flinch', abort: 'both' })
      .condition(HasReceivedEvent, { name: 'Hit hard', id: 'hit-hard', event: hit, where: isHard })
      .action(Say, { id: 'groan', text: 'flinches' })
      .action(Wait, { name: 'Reel', id: 'reel', seconds: 0.5 })
    .end()
    .decorator(Cooldown, { name: 'Now and then', id: 'special-cooldown', seconds: 5 })
      .action(Say, { name: 'Growl', id: 'special', text: 'growls' })
    .decorator(Subtree, {
      name: 'Swing',
      id: 'swing',
      definition: attack,
      bind: [bind(weapon, 'club'), bind(power, damage), bind(windUp, swingTime)],
    })
  .end()
  .build();
