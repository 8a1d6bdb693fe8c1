import { describe, expect, it } from 'vitest';
import { TreeBuilder } from 'ticktree';
import { testTree } from 'ticktree/testing';
import { actionWith, running, script } from '../../support/scripted';

describe('a running action is never left running', () => {
  it.each(['parallel', 'parallelComplete'])('when its %s ends', (word) => {
    const builder = new TreeBuilder('T')[word]().sequence().action('A', running).end().action('B', script('F')).end();
    const { tick, expectTrace } = testTree(builder.build());
    tick();
    expectTrace('A.start', 'A.update', 'B.start', 'B.update', 'B.end(failure)', 'A.abort', 'A.end(inactive)');
  });

  it.each(['stop', 'restart', 'reset', 'destroy'])('on %s', (command) => {
    const { tick, tree, trace } = testTree(new TreeBuilder('T').repeat().action('A', running).build(), {
      traced: 'all',
    });
    tick();
    tree[command]();
    expect(trace.slice(3)).toEqual(['A.abort', 'A.end(inactive)', 'repeat.abort', 'repeat.end(inactive)']);
    expect(tree.statusOf('A')).toBe('inactive');
  });
});

describe('an exit hook comes once for each enter', () => {
  const counted = (log, hooks = {}) =>
    actionWith({ onStart: () => log.push('start'), onEnd: (status) => log.push(status), ...hooks });

  it('not for a task that never started, nor for a second stop', () => {
    const [first, second] = [[], []];
    const { tick, tree } = testTree(
      new TreeBuilder('T').sequence().action(counted(first)).action(counted(second)).end().build(),
    );
    tick();
    tree.stop();
    tree.stop();
    tree.destroy();
    expect([first, second]).toEqual([['start', 'inactive'], []]);
  });

  it('also when the task stops its own tree from onEnd', () => {
    const log = [];
    const Quits = counted(log, {
      onUpdate: () => 'success',
      onEnd(status) {
        log.push(status);
        this.tree.stop();
      },
    });
    testTree(new TreeBuilder('T').sequence().action(Quits).idle().end().build()).tick();
    expect(log).toEqual(['start', 'success']);
  });

  it('also when onAbort throws', () => {
    const log = [];
    const Throws = counted(log, {
      onAbort() {
        throw new Error('boom');
      },
    });
    const { tick, tree } = testTree(new TreeBuilder('T').action(Throws).build());
    tick();
    expect(() => tree.stop()).toThrow('T > Hooked: boom');
    expect(log).toEqual(['start', 'inactive']);
  });
});
