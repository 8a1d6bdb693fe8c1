import { event, TreeBuilder, variable } from 'ticktree';
import { act } from '../workloads/agents.js';
import { IsInMood, IsWithin, Rest, Search, Sense, Strike, Tire, Walk } from './tasks.js';

export const hit = event('hit');

const distance = variable('distance', 100);
const energy = variable('energy', 100);
const damage = variable('damage', 1);
const speed = variable('speed', 2);

// prettier-ignore
const flinch = (tree) => tree
  .sequence({ abort: 'lowerPriority' })
    .hasReceivedEvent(hit, { store: damage })
    .action(Strike, { damage })
    .wait(0.1)
  .end();

// prettier-ignore
const branches = [
  (tree) => tree
    .sequence({ abort: 'both' })
      .condition(IsWithin, { distance, range: 15 })
      .action(Walk, { speed, length: 10 })
      .action(Strike, { damage })
    .end(),
  (tree) => tree
    .sequence({ abort: 'lowerPriority' })
      .compare(energy, '<', 20)
      .action(Rest, { energy })
    .end(),
  (tree) => tree
    .guard(IsInMood, { mood: 1, abort: 'both' })
      .timeLimit(0.5)
        .action(Search, { places: 20 }),
  (tree) => tree
    .sequence({ abort: 'self' })
      .condition('Is curious', (agent) => agent.mood === 2)
      .parallel()
        .action(Walk, { speed })
        .action(Search)
      .end()
    .end(),
  (tree) => tree
    .cooldown(2)
      .sequence()
        .condition(IsWithin, { distance, range: 50 })
        .repeat(3)
          .action(Strike, { damage: 2 })
      .end(),
  (tree) => tree
    .sequence()
      .chance(0.2)
      .do('Shout', (agent) => act(agent, 6))
      .wait([0.1, 0.3])
    .end(),
];

/** The twenty ways to choose three of the six branches. */
const choices = branches.flatMap((first, i) =>
  branches.flatMap((second, j) => (j > i ? branches.slice(j + 1).map((third) => [first, second, third]) : [])),
);

export const DEFINITION_COUNT = choices.length;

export function defineKind(index) {
  const tree = new TreeBuilder(`Kind ${index}`, { restartWhenComplete: true })
    .service(Sense, { distance, interval: 0.25, deviation: 0.1 })
    .service(Tire, { energy, interval: 0.5 })
    .selector()
    .use(flinch);
  for (const branch of choices[index]) tree.use(branch);
  return tree
    .action(Walk, { speed, length: 60 + 4 * index })
    .end()
    .build();
}
