import { expect, test } from 'vitest';
import { World } from '../../properties/world';
import { registryFor, roundTrip } from './support';

const SEEDS = Number(process.env.SEEDS ?? 80);

async function logOf(seed, change) {
  const world = new World(seed);
  world.definition = change(world.definition);
  for (const number of [1, 2, 3]) world.attempt(() => world.spawn(number));
  await world.play(16);
  return world.log;
}

test('a random tree saves to a valid, stable file, which behaves the same', async () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const expected = await logOf(seed, (definition) => definition);
    const actual = await logOf(seed, (definition) => roundTrip(definition, registryFor(definition)));
    expect(actual, `seed ${seed}`).toEqual(expected);
  }
}, 120_000);
