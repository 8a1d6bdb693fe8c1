import { describe, expect, it } from 'vitest';
import { TreeBuilder, variable } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { times } from '../../support/scripted';

describe('nothing of a run survives an abort', () => {
  function interrupted(fragment) {
    const danger = variable('danger', false);
    // prettier-ignore
    const harness = testTree(new TreeBuilder('T', { restartWhenComplete: true })
      .selector({ abort: 'self' })
        .compare(danger, '==', true)
        .use(fragment)
      .end()
      .build());
    harness.tick();
    harness.tick(0.75);
    harness.blackboard.set(danger, true);
    harness.tick();
    harness.blackboard.set(danger, false);
    return harness;
  }

  it('not the count of a repeat', () => {
    const { tick } = interrupted((builder) => builder.repeat(3).do('Lap', () => {}));
    expect(times(3, () => tick())).toEqual(['running', 'running', 'success']);
  });

  it('not the child index of a sequence', () => {
    const { tick, trace } = interrupted((builder) =>
      builder
        .sequence()
        .do('First', () => {})
        .idle()
        .end(),
    );
    tick();
    expect(trace.filter((step) => step === 'First.start')).toHaveLength(2);
  });

  it('not the results of a parallel', () => {
    const { tick, trace } = interrupted((builder) =>
      builder
        .parallel()
        .do('First', () => {})
        .idle()
        .end(),
    );
    tick();
    expect(trace.filter((step) => step === 'First.start')).toHaveLength(2);
  });

  it('not the time of a wait', () => {
    const { tick } = interrupted((builder) => builder.wait(1));
    expect([tick(), tick(0.75), tick(0.25)]).toEqual(['running', 'running', 'success']);
  });
});
