import { expect, test } from 'vitest';
import { TaskRegistry } from 'ticktree/data';
import { World } from '../../properties/world';
import { roundTrip } from './support';

const SEEDS = Number(process.env.SEEDS ?? 80);

/** Registers every class and function of a tree under a made-up name. */
function registryFor(definition) {
  const registry = new TaskRegistry();
  let count = 0;
  const add = (value) => typeof value === 'function' && !registry.nameOf(value) && registry.add(`own${count++}`, value);
  for (const { spec } of definition.tasks) [spec.taskClass, ...Object.values(spec.options)].forEach(add);
  for (const { spec } of definition.tasks)
    spec.options.transitions?.forEach(({ when, where }) => [when, where].forEach(add));
  for (const { initial } of definition.variables) add(initial);
  return registry;
}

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
