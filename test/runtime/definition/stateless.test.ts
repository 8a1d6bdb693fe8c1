import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, param, Service, TreeBuilder, variable } from 'ticktree';
import { times } from '../../support/scripted';

const stock = variable('stock', 0);

/** Ticks three agents twice. Each has its number in `stock`. */
function crowdOf(Task, options = {}) {
  const definition = new TreeBuilder('T', { restartWhenComplete: true }).declare(stock).action(Task, options).build();
  const manager = new BehaviorManager();
  const trees = times(3, (id) => manager.spawn(definition, { id, seen: [] }));
  trees.forEach((tree, id) => tree.blackboard.set(stock, id));
  times(2, () => manager.update(1));
  return { manager, trees, seen: trees.map(({ agent }) => agent.seen) };
}

describe('a class with no fields but params', () => {
  it('is made once for any number of agents, and still works with the variables of each', () => {
    let made = 0;
    class Adds extends Action {
      total = param.inOut();
      step = param((made++, 10));
      onUpdate() {
        this.agent.seen.push((this.total.value += this.step.value));
        return 'success';
      }
    }
    const { manager, trees, seen } = crowdOf(Adds, { total: stock });
    const before = made;
    times(20, () => manager.spawn(trees[0].definition, { seen: [] }));
    expect(seen).toEqual([
      [10, 20],
      [11, 21],
      [12, 22],
    ]);
    expect(made).toBe(before);
  });

  it('is made once if it is a service too', () => {
    let made = 0;
    class Looks extends Service {
      range = param((made++, 1));
      onService() {}
    }
    const definition = new TreeBuilder('T').service(Looks, { interval: 1, deviation: 0.5 }).idle().build();
    const manager = new BehaviorManager();
    manager.spawn(definition);
    const before = made;
    times(20, () => manager.spawn(definition));
    expect(made).toBe(before);
  });

  it("is found by findTasks as each agent's own", () => {
    class Reads extends Action {
      amount = param(0);
      onUpdate() {
        return 'running';
      }
    }
    const found = crowdOf(Reads, { amount: stock }).trees.map((tree) => tree.findTasks(Reads)[0]);
    expect(found.map(({ agent, amount }) => [agent.id, amount.value])).toEqual([
      [0, 0],
      [1, 1],
      [2, 2],
    ]);
  });

  const counts = new WeakMap();
  it.each([
    [
      'adds a field in a hook',
      class extends Action {
        onUpdate() {
          this.count = (this.count ?? 0) + 1;
          this.agent.seen.push(this.count);
          return 'success';
        }
      },
    ],
    [
      'has a private field',
      class extends Action {
        #count = 0;
        onUpdate() {
          this.agent.seen.push(++this.#count);
          return 'success';
        }
      },
    ],
    [
      'is the key of a map',
      class extends Action {
        onUpdate() {
          counts.set(this, (counts.get(this) ?? 0) + 1);
          this.agent.seen.push(counts.get(this));
          return 'success';
        }
      },
    ],
    [
      'writes to a param that has no variable',
      class extends Action {
        count = param.inOut(0);
        onUpdate() {
          this.agent.seen.push(++this.count.value);
          return 'success';
        }
      },
    ],
    [
      'changes a default in place',
      class extends Action {
        list = param([]);
        onUpdate() {
          this.agent.seen.push(this.list.value.push(0));
          return 'success';
        }
      },
    ],
  ])('keeps agents apart if it %s', (_, Task) => {
    expect(crowdOf(Task).seen).toEqual(times(3, () => [1, 2]));
  });

  it('keeps agents apart if a callback outlasts its hook', () => {
    const callbacks = [];
    class Later extends Action {
      onUpdate() {
        callbacks.push(() => this.agent.id);
        return 'success';
      }
    }
    crowdOf(Later);
    expect(callbacks.map((callback) => callback())).toEqual([0, 1, 2, 0, 1, 2]);
  });

  it('keeps a default that differs from one instance to the next', () => {
    let next = 0;
    class Numbered extends Action {
      number = param(next++);
      onUpdate() {
        this.agent.seen.push(this.number.value);
        return 'success';
      }
    }
    expect(new Set(crowdOf(Numbered).seen.flat()).size).toBe(3);
  });
});
