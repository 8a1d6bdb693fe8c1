import { expect, it } from 'vitest';
import { SnapshotError } from 'ticktree';
import { randomFrom } from '../../model/random';
import { SEEDS } from '../../support/witness';
import { crowd } from './crowd';

const seeds = SEEDS.slice(0, SEEDS.length / 10);

/** Gives the snapshot's text after each frame, and then all that the agents saw. */
function play(seed, between) {
  const game = crowd(seed);
  const texts = [];
  for (let frame = 0; frame < 24; frame++) {
    game.meddle();
    between(game, frame);
    game.meddle();
    game.frame();
    texts.push(game.text());
  }
  return [...texts, game.lines, ...game.agents.map(({ log }) => log)];
}

function reload(game, frame) {
  if (frame % 3 === 1) return;
  const text = game.text();
  game.manager = game.newManager();
  game.manager.restoreAll(JSON.parse(text), game.restoreOptions());
  expect(game.text()).toBe(text);
}

it.each([
  ['restoring the manager', reload],
  ['reading clocks and variables', (game) => game.read()],
])('%s between frames changes neither the run nor the text of later snapshots', (_, between) => {
  for (const seed of seeds) {
    const expected = play(seed, () => {});
    play(seed, between).forEach((each, index) => expect(each, `seed ${seed}, ${index}`).toEqual(expected[index]));
  }
});

const placesIn = (value) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

it('loads an edited snapshot, or refuses it with nothing changed', () => {
  for (const seed of seeds) {
    const { pick } = randomFrom(seed);
    const game = crowd(seed);
    for (let frame = 0; frame < 6; frame++) game.frame();
    const text = game.text();
    for (let edit = 0; edit < 15; edit++) {
      const damaged = JSON.parse(text);
      const [container, key] = pick(placesIn(damaged));
      const value = (container[key] = pick([undefined, null, true, -1, 0, 1, 99, 0.5, 'x', [], [0], {}]));
      const manager = (game.manager = game.newManager());
      const trees = manager.restoreAll(JSON.parse(text), game.restoreOptions());
      try {
        manager.restoreAll(damaged, { ...game.restoreOptions(), ifChanged: pick(['refuse', 'adapt', 'restart']) });
      } catch (error) {
        // An edit can give a tree another agent, which is a sound snapshot. The game's own hooks then throw.
        if (/agent\.witness|reading 'witness'/.test(error.message)) continue;
        expect(error, `seed ${seed}: ${key} = ${JSON.stringify(value)}: ${error.stack}`).toBeInstanceOf(SnapshotError);
        expect(manager.trees.every((tree, index) => tree === trees[index])).toBe(true);
        expect(game.text()).toBe(text);
      }
    }
  }
});
