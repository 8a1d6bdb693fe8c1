import { describe, expect, it } from 'vitest';
import { LatentAction, TreeBuilder } from 'ticktree';
import { testTask, testTree } from 'ticktree/testing';
import { running, times } from '../../support/scripted';

describe('LatentAction', () => {
  class Animate extends LatentAction {
    onExecute(finish, fail) {
      this.agent.push({ finish, fail });
      this.agent.onExecute?.(finish);
    }
    onAbort() {
      this.agent.stopped = this.deferAbort();
    }
  }

  it('ends in the same tick if it finishes at once', () => {
    expect(testTask(Animate, { agent: Object.assign([], { onExecute: (finish) => finish() }) }).tick()).toBe('success');
  });

  it('takes the first result of its own run', () => {
    const agent = [];
    const { tick, abort } = testTask(Animate, { agent });
    tick();
    abort();
    tick();
    agent[0].finish();
    agent[0].fail(new Error('late'));
    expect(tick()).toBe('running');
    agent[1].finish(false);
    agent[1].finish(true);
    expect(tick()).toBe('failure');
  });

  it('holds back the next action until its slow abort is over', () => {
    const agent = [];
    const builder = new TreeBuilder('T').selector().timeLimit(1).action(Animate).action('Next', running).end();
    const { tick, tree } = testTree(builder.build(), { agent });
    times(3, () => tick(1));
    expect([tree.statusOf('Animate'), tree.statusOf('Next')]).toEqual(['inactive', 'inactive']);
    agent.stopped();
    tick();
    expect(tree.statusOf('Next')).toBe('running');
  });
});
