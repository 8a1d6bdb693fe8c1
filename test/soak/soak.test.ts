import { expect, test } from 'vitest';
import { MAKERS } from './family';
import { Soak } from './soak';

test.each([1, 3])('a short soak keeps the promises, with %i executions per tick', async (executionsPerTick) => {
  const [agents, frames] = [100, 200];
  const soak = new Soak({ agents, seed: executionsPerTick, executionsPerTick });
  await soak.play(frames);

  expect(Object.keys(MAKERS).filter((kind) => !soak.kinds.has(kind))).toEqual([]);
  expect(Object.keys(soak.counts).filter((name) => soak.counts[name] === 0)).toEqual([]);
  expect(soak.counts.atWork).toBeGreaterThan(0.6 * agents * frames);
});
