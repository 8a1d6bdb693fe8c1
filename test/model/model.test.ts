import { expect, test } from 'vitest';
import { describeDifference } from './difference';
import { generateCase } from './generate';

const SEEDS = Number(process.env.SEEDS ?? 1200);
const ENOUGH_DIFFERENCES = 5;

test('the engine and the model call the same hooks in the same order', () => {
  const differences = [];
  for (let seed = 1; seed <= SEEDS && differences.length < ENOUGH_DIFFERENCES; seed++) {
    const difference = describeDifference(generateCase(seed));
    if (difference) differences.push(`seed ${seed}, cut down:\n${difference}`);
  }
  const [smallest] = differences.sort((a, b) => a.length - b.length);
  if (smallest) expect.fail(smallest);
});
