import { describe, expect, it } from 'vitest';
import { Action, Composite, Decorator, taskRef, TreeBuilder } from 'ticktree';
import { testTask, testTree } from 'ticktree/testing';
import { running, times } from '../support/scripted';

const starts = (trace) => trace.filter((step) => step.endsWith('.start'));

describe('a parent that overrides nothing', () => {
  it('is a sequence, if it is a composite', () => {
    const { tick, trace } = testTask(class extends Composite {}, { children: [true, false, true] });
    expect(tick()).toBe('failure');
    expect(starts(trace)).toEqual(['child0.start', 'child1.start']);
  });

  it('runs its child once, if it is a decorator, also when its hooks call super', () => {
    class Polite extends Decorator {
      canExecute() {
        return super.canExecute();
      }
      currentChildIndex() {
        return super.currentChildIndex();
      }
    }
    const { tick } = testTask(Polite, { children: [['running', 'success']] });
    expect([tick(), tick()]).toEqual(['running', 'success']);
  });
});

describe('a parallel parent on the loop hooks', () => {
  class All extends Composite {
    results = [];
    canRunParallelChildren() {
      return true;
    }
    onStart() {
      this.results = [];
    }
    canExecute() {
      return this.results.length < this.childCount;
    }
    currentChildIndex() {
      return this.results.length;
    }
    onChildStarted() {
      this.results.push('running');
    }
    onChildExecuted(status, index) {
      this.results[index] = status;
    }
    overrideStatus() {
      return ['failure', 'running'].find((status) => this.results.includes(status)) ?? 'success';
    }
  }

  it('updates each running child once per tick', () => {
    const { tick, trace } = testTask(All, { children: [true, ['running', true], ['running', 'running', true]] });
    expect(times(3, () => tick())).toEqual(['running', 'running', 'success']);
    expect(trace.filter((step) => step.endsWith('update')).map((step) => step[5])).toEqual([...'012122']);
  });

  it('aborts the rest when it ends', () => {
    const { tick, trace } = testTask(All, { children: ['running', ['running', false]] });
    expect([tick(), tick()]).toEqual(['running', 'failure']);
    expect(trace.slice(-3)).toEqual(['child0.abort', 'child0.end(inactive)', 'end(failure)']);
  });
});

describe('a parent that runs its children in onUpdate', () => {
  class Alternate extends Composite {
    turn = 0;
    onUpdate() {
      return this.runChild(this.turn++ % 2);
    }
  }

  it('has the old child aborted before the new one starts', () => {
    const { tick, expectTrace } = testTask(Alternate, { children: ['running', 'running'] });
    tick();
    expectTrace('start', 'child0.start', 'child0.update');
    tick();
    expectTrace('child0.abort', 'child0.end(inactive)', 'child1.start', 'child1.update');
  });

  it('cannot freeze a frame, or swallow the error of a child', () => {
    class Greedy extends Decorator {
      onUpdate() {
        try {
          while (this.runChild(0) !== 'running');
        } catch {
          return 'success';
        }
        return 'running';
      }
    }
    expect(testTask(Greedy).tick()).toBe('running');
    expect(testTask(Greedy, { children: [() => undefined] }).tick).toThrow('Greedy > child0');
  });

  it('cannot run them from anywhere else', () => {
    const { task, tick } = testTask(Alternate, { children: ['running', 'running'] });
    tick();
    expect(() => task.runChild(1)).toThrow('only inside its own onUpdate');
  });
});

describe('interrupt', () => {
  class Gate extends Decorator {}
  class Trigger extends Action {
    gate = taskRef(Gate);
    onUpdate() {
      this.gate.value.interrupt('success');
      return 'success';
    }
  }

  it('from below stops the branch at once, and the tree goes on in the same tick', () => {
    // prettier-ignore
    const { tick, trace } = testTree(new TreeBuilder('T')
      .sequence()
        .decorator(Gate, { id: 'gate' })
        .sequence()
          .wait(1)
          .action(Trigger, { gate: 'gate' })
          .action('Never', running)
        .end()
        .action('Next', running)
      .end()
      .build());
    tick();
    tick(1);
    expect(trace.slice(-4)).toEqual(['Trigger.abort', 'Trigger.end(inactive)', 'Next.start', 'Next.update']);
  });

  it('from a later sibling aborts the children in that tick, and ends the task in its next run', () => {
    const builder = new TreeBuilder('T').parallel().decorator(Gate, { id: 'gate' }).action('A', running);
    const { tick, tree } = testTree(builder.action(Trigger, { gate: 'gate' }).end().build());
    expect([tick(), tree.statusOf('A'), tick()]).toEqual(['running', 'inactive', 'success']);
  });

  it('does nothing to a task that is not running', () => {
    const builder = new TreeBuilder('T').sequence().action(Trigger, { gate: 'gate' });
    expect(testTree(builder.decorator(Gate, { id: 'gate' }).idle().end().build()).tick()).toBe('running');
  });
});
