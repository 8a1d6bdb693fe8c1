import { describe, expect, it } from 'vitest';
import { TreeBuilder } from 'ticktree';
import { testTask, testTree } from 'ticktree/testing';
import { actionWith, errorOf, script } from '../support/scripted';

describe('testTask', () => {
  it('runs the task again after it has ended or been aborted', () => {
    const { tick, abort, trace } = testTask(actionWith({ onUpdate: script('SRF') }));
    expect([tick(), tick(), abort(), tick()]).toEqual(['success', 'running', undefined, 'failure']);
    expect(trace.join(' ')).toBe(
      'start update end(success) start update abort end(inactive) start update end(failure)',
    );
  });

  it('refuses children for a leaf', () => {
    expect(() => testTask(actionWith({}), { children: [true] })).toThrow('only a composite or a decorator');
  });
});

describe('expectTrace', () => {
  it('shows both traces, and marks the first difference', () => {
    const { tick, expectTrace } = testTree(new TreeBuilder('T').action('Chase', script('F')).build());
    tick();
    expect(errorOf(() => expectTrace('Chase.start', 'Chase.update')).message.split('\n')).toEqual([
      'The trace differs at step 3: expected (nothing), but got Chase.end(failure).',
      '',
      '       expected      actual',
      '    1  Chase.start   Chase.start',
      '    2  Chase.update  Chase.update',
      '>   3  (nothing)     Chase.end(failure)',
    ]);
  });
});
