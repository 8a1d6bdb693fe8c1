import { it } from 'vitest';
import { TreeBuilder } from 'ticktree';
import { testTree } from 'ticktree/testing';

const looping = () => new TreeBuilder('T', { restartWhenComplete: true });

it('waitUntil runs until its test holds, or it is aborted', () => {
  const agent = { door: null };
  const { tick, tree, expectTrace } = testTree(
    looping()
      .waitUntil('Open', ({ door }) => door)
      .build(),
    { agent },
  );
  tick();
  tree.restart();
  agent.door = {};
  tick();
  expectTrace(
    'Open.start Open.update Open.abort Open.end(inactive) Open.start Open.update Open.end(success)'.split(' '),
  );
});
