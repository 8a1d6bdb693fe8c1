import { describe, expect, it } from 'vitest';
import { Action, BehaviorManager, param, TreeBuilder, variable } from 'ticktree';
import { times } from '../../support/scripted';

describe('agents of one definition do not share', () => {
  it('an array default, at any depth', () => {
    const bag = variable('bag', { items: [] });
    const sizes = [];
    class Collect extends Action {
      own = param([]);
      onUpdate() {
        sizes.push([this.own.value.push(1), this.blackboard.get(bag).items.push(1)]);
        return 'success';
      }
    }
    const manager = new BehaviorManager();
    const definition = new TreeBuilder('T').action(Collect).build();
    times(2, () => manager.spawn(definition));
    manager.update(0);
    expect(sizes).toEqual([
      [1, 1],
      [1, 1],
    ]);
  });

  it('a timer', () => {
    const manager = new BehaviorManager();
    const definition = new TreeBuilder('T').wait(1).build();
    const early = manager.spawn(definition);
    manager.update(0);
    const late = manager.spawn(definition);
    manager.update(0.5);
    manager.update(0.5);
    expect([early.state, late.state]).toEqual(['finished', 'running']);
  });
});
