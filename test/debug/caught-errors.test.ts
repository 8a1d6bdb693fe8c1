import { expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { explain, loadRecording, record, saveRecording } from 'ticktree/debug';

function plan(agent) {
  if (agent.isLost) throw new Error('No path');
  return true;
}

/** Ticks once well and once with the error. Gives the recording as a file has it. */
function play(builder) {
  const manager = new BehaviorManager();
  const agent = { isLost: false };
  manager.spawn(builder.build(), agent);
  const recorder = record(manager);
  manager.update(1);
  agent.isLost = true;
  manager.update(1);
  const text = saveRecording(recorder);
  const recording = loadRecording(text);
  return {
    errors: JSON.parse(text).trees[0].entries.filter(({ type }) => type === 'error'),
    why: (id) => explain(recording, recording.trees[0], id).text,
  };
}

const caught = (builder) =>
  builder.selector().catchError({ id: 'net' }).repeat().do('Plan', plan, { id: 'plan' }).idle().end();

it('records a caught error once, and explains the failure and the abort with it', () => {
  const { errors, why } = play(caught(new TreeBuilder('T')));
  expect(errors).toMatchObject([{ task: 'plan', caughtBy: 'net', message: expect.stringMatching(/Plan: No path$/) }]);
  expect(why('net')).toContain('failed at 2.00 s (Plan threw: No path)');
  expect(why('plan')).toMatch(/was aborted .*\(Plan threw: No path\)/);
});

it('records one that is caught inside a dynamic subtree', () => {
  const job = variable('job', () => caught(new TreeBuilder('Job')).build());
  const { errors } = play(new TreeBuilder('T').subtree(job, { id: 'job' }));
  expect(errors).toMatchObject([{ task: 'job/plan', caughtBy: 'job/net' }]);
});

it("explains what a watch's error has aborted", () => {
  const builder = new TreeBuilder('T').sequence({ abort: 'self' }).catchError({ id: 'net' }).condition('Plan', plan);
  const { why } = play(builder.idle({ id: 'walk' }).end());
  expect(why('net')).toContain('Plan threw: No path');
  expect(why('walk')).toContain('Plan threw: No path');
});
