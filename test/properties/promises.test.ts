import { expect, test } from 'vitest';
import { PROMISES } from './promises';

const SEEDS = Number(process.env.SEEDS ?? 200);

// Promises that are checked on the same kind of run each get their own seeds, to cover more trees between them.
for (const [index, { name, check }] of PROMISES.entries()) {
  test(name, async () => {
    for (let seed = index * SEEDS; seed < (index + 1) * SEEDS; seed++) {
      const broken = await check(seed);
      if (broken) expect.fail(broken);
    }
  });
}
