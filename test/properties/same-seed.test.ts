import { expect, test } from 'vitest';
import { compare, playCrowd } from './promises';
import { randomTree } from './random-tree';
import { TASK_MAKERS } from './task-makers';

const SEEDS = Number(process.env.SEEDS ?? 60);
const RANDOM_KINDS = Object.keys(TASK_MAKERS).filter((kind) => TASK_MAKERS[kind].random);

/** Plays one world twice, with the trees' seed moved by `shift`, and describes the first difference. */
async function difference(seed, shift, allows) {
  const first = await playCrowd(seed, { allows });
  const second = await playCrowd(seed, { allows, luck: seed + shift });
  return compare(first, 'two runs differ', second.log, first.log);
}

test('a run is identical for the same seed', async () => {
  for (let seed = 0; seed < SEEDS; seed++) expect(await difference(seed, 0)).toBeUndefined();
});

test('the seed changes nothing in a tree without random tasks', async () => {
  for (let seed = 0; seed < SEEDS; seed++) expect(await difference(seed, 1, (maker) => !maker.random)).toBeUndefined();
});

// Not every tree can differ: its random task may never be reached, or have only one choice.
test.each(RANDOM_KINDS)('another seed changes a run whose only random task is %s', async (kind) => {
  const allows = (maker, other) => !maker.random || other === kind;
  let found;
  for (let seed = 0; seed < 1000 && !found; seed++) {
    if (randomTree(seed, allows).kinds.has(kind)) found = await difference(seed, 1, allows);
  }
  expect(found).toBeDefined();
});
