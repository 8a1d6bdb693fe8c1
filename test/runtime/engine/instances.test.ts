import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, Decorator, param, TaskError, TreeBuilder, variable } from 'ticktree';
import { testTask } from 'ticktree/testing';
import { actionWith, errorOf, times } from '../../support/scripted';

describe('a param that is bound to a variable', () => {
  const stock = variable('stock', 0);
  /** Reads the param, and then writes 3 to it. */
  function exchange(field, value) {
    let read;
    class Exchange extends Action {
      amount = field();
      onUpdate() {
        read = this.amount.value;
        this.amount.value = 3;
        return 'success';
      }
    }
    const { tick, blackboard } = testTask(Exchange, { params: { amount: stock }, variables: { stock: value } });
    tick();
    return [read, blackboard.get(stock)];
  }

  it('is checked when it is read, if it declares a type, and can still be written', () => {
    const field = () => param.inOut(0, { type: 'count' });
    expect(exchange(field, 2)).toEqual([2, 3]);
    expect(() => exchange(field, 'plenty')).toThrow('It comes from the variable "stock"');
  });

  it.each([
    ['it declares no type', () => param.inOut(0)],
    ['it is an output', () => param.output({ type: 'count' })],
  ])('is not checked if %s', (_, field) => {
    expect(exchange(field, 'plenty')).toEqual(['plenty', 3]);
  });
});

describe("a task's instance", () => {
  it('whose constructor throws fails the spawn with its path, and leaves no tree', () => {
    let isBroken = false;
    class Fragile extends actionWith({}) {
      handle = isBroken ? JSON.parse('') : 1;
    }
    const definition = new TreeBuilder('T').action(Fragile).build();
    const manager = new BehaviorManager();
    isBroken = true;
    const error = errorOf(() => manager.spawn(definition));
    expect(error).toBeInstanceOf(TaskError);
    expect([error.path, error.cause.name, manager.trees]).toEqual(['T > Fragile', 'SyntaxError', []]);
  });

  it('is not shared if it can write to a param, even if its class is stateless', () => {
    const seen = [];
    class Counts extends Action {
      static stateless = true;
      count = param.inOut(0);
      onUpdate() {
        seen.push(++this.count.value);
        return 'success';
      }
    }
    const definition = new TreeBuilder('T').action(Counts).build();
    const manager = new BehaviorManager();
    times(2, () => manager.spawn(definition));
    manager.update(0);
    expect(seen).toEqual([1, 1]);
  });

  it('has a new runId in each run, also if it overrides no hook', () => {
    const { tick, task, abort } = testTask(class extends Decorator {}, { children: ['running'] });
    const ids = [tick, abort, tick].map((step) => (step(), task.runId));
    expect([ids[1], new Set(ids).size]).toEqual([0, 3]);
  });

  it('that no tree has made says so', () => {
    expect(() => new (actionWith({}))().name).toThrow(/tree/);
  });
});

it('an input that was left at its default cannot be written, like one that was given a constant', () => {
  class Tire extends Action {
    energy = param(10);
    onUpdate() {
      if (this.agent === 'runner') this.energy.value--;
      return 'running';
    }
  }
  const definition = new TreeBuilder('Tree').action(Tire).build();
  const manager = new BehaviorManager();
  const trees = ['runner', 'sleeper'].map((agent) => manager.spawn(definition, agent));
  expect(() => manager.update(1)).toThrow('"energy" is an input. To write to it, declare it with param.inOut.');
  expect(trees.map((tree) => tree.findTasks(Tire)[0].energy.value)).toEqual([10, 10]);
});
