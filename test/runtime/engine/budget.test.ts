import { describe, expect, it } from 'vitest';
import { TreeBuilder } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { times } from '../../support/scripted';

describe('an endless loop of instant children', () => {
  it.each([1, 7])('takes %i laps a tick, however deep the loops are nested', (executionsPerTick) => {
    let laps = 0;
    const definition = new TreeBuilder('T', { restartWhenComplete: true })
      .repeat()
      .untilFailure()
      .repeat(2)
      .do('Lap', () => laps++)
      .build();
    const { tick } = testTree(definition, { executionsPerTick });
    times(3, () => tick());
    expect(laps).toBe(3 * executionsPerTick);
  });
});
