// Long queues, many machines and crowds of holders are served from indexes, which must give what a search would.
import { describe, expect, it, vi } from 'vitest';
import { BehaviorManager, BehaviorTree, Blackboard, Composite, TreeBuilder, variable } from 'ticktree';
import { loadTree } from 'ticktree/data';
import { checkpoint, rewind } from 'ticktree/rollback';
import { times } from '../../support/scripted';

const stored = (snapshot) => JSON.parse(JSON.stringify(snapshot));

/** Adds a machine that goes round the states A, B and C, one step for each `go`. */
function ring(builder, current, name = current.name) {
  const transitions = ['AB', 'BC', 'CA'].map(([from, to]) => ({ from, to, on: 'go' }));
  builder.states(name, { transitions, current });
  for (const state of 'ABC') builder.idle({ name: state });
  return builder.end();
}

describe('a machine', () => {
  it('takes a long queue of events in order, and passes over those that it has no use for', () => {
    const current = variable('current', '');
    const manager = new BehaviorManager();
    const tree = manager.spawn(ring(new TreeBuilder('T'), current).build());
    const entered = [];
    tree.blackboard.onChange(current, (state) => entered.push(state));
    times(1000, (index) => tree.send(index % 4 === 3 ? 'other' : 'go'));
    manager.update(1);
    manager.update(1);
    expect(entered).toEqual(times(751, (index) => 'ABC'[index % 3]));
  });

  it('forgets old events while it is idle, and keeps the rest over a save', () => {
    const [current, isOpen] = [variable('current', ''), variable('isOpen', false)];
    const builder = new TreeBuilder('T').sequence().waitUntil('Open', (_, context) => context.get(isOpen));
    const definition = ring(builder, current).end().build();
    const manager = new BehaviorManager();
    let tree = manager.spawn(definition);
    for (const count of [1, 9, 2]) {
      manager.update(1);
      times(count, () => tree.send('go'));
      [tree] = manager.restoreAll(stored(manager.snapshot()), { definitions: [definition] });
    }
    expect(JSON.stringify(tree.snapshot())).toContain(JSON.stringify(['array', ...times(11, () => 'go')]));
    tree.blackboard.set(isOpen, true);
    manager.update(1);
    expect(tree.blackboard.get(current)).toBe('C');
  });

  it('shares an event with the machines beside it, and not with those that start because of it', () => {
    const [early, late] = ['early', 'late'].map((name) => times(20, (index) => variable(name + index, '')));
    const builder = new TreeBuilder('T').parallel();
    early.forEach((current, index) => {
      ring(builder, current).states({ transitions: [{ from: 'Wait', to: 'Inner', on: 'go' }] });
      ring(builder.idle({ name: 'Wait' }), late[index], 'Inner').end();
    });
    const manager = new BehaviorManager();
    const tree = manager.spawn(builder.end().build());
    manager.update(1);
    tree.send('go');
    manager.update(1);
    const statesOf = (keys) => keys.map((key) => tree.blackboard.get(key)).join('');
    expect([statesOf(early), statesOf(late)]).toEqual(['B'.repeat(20), 'A'.repeat(20)]);
  });
});

describe('a tree over the size limit', () => {
  it('is refused before a parent checks its children', () => {
    class Checked extends Composite {
      static validate = vi.fn();
    }
    const builder = new TreeBuilder('T').composite(Checked);
    times(100_000, () => builder.idle());
    expect(() => builder.end().build()).toThrow('T: It has over 100000 tasks');
    expect(Checked.validate).not.toHaveBeenCalled();
  });

  it('is refused for its size alone in a file', () => {
    const root = { type: 'states', params: { transitions: [] }, children: times(100_000, () => ({ type: 'idle' })) };
    expect(() => loadTree({ format: 'ticktree', version: 1, name: 'T', root })).toThrow(
      expect.objectContaining({
        problems: [expect.objectContaining({ message: expect.stringMatching(/over 100000/) })],
      }),
    );
  }, 30_000);
});

describe("a semaphore's holders that are restored one by one", () => {
  const holders = variable('holders', 0);
  const define = () => new TreeBuilder('Worker').semaphore(holders, { max: 1000 }).idle().build();
  const worker = define();

  function scene(size) {
    const [manager, squad] = [new BehaviorManager(), new Blackboard([holders])];
    const spawn = () => manager.spawn(worker, 0, { share: [squad] });
    times(size, spawn);
    manager.update(1);
    const snapshot = stored(manager.trees[0].snapshot());
    return { manager, squad, spawn, restore: () => manager.restore(snapshot, worker, 0, { share: [squad] }) };
  }

  it('do not each search the crowd', () => {
    const { squad, restore } = scene(100);
    const findTasks = vi.spyOn(BehaviorTree.prototype, 'findTasks');
    times(100, restore);
    const searches = findTasks.mock.calls.length;
    findTasks.mockRestore();
    expect(searches).toBeLessThan(200);
    expect(squad.get(holders)).toBe(200);
  });

  it.each([
    ['a destroy', ({ manager }) => manager.trees[0].destroy(), 3],
    ['a spawn', ({ manager, spawn }) => (spawn(), manager.update(1)), 5],
    ['a swap', ({ manager }) => manager.swap(worker, define()), 4],
    ['a change of squads', ({ manager, squad }) => manager.trees[0].leave(squad), 3],
    ['a rewind', ({ manager }, before) => rewind(manager, before), 3],
  ])('are each counted once after %s', (_, change, left) => {
    const world = scene(3);
    const { manager, squad, restore } = world;
    const before = checkpoint(manager);
    restore();
    change(world, before);
    restore();
    expect(squad.get(holders)).toBe(left + 1);
    // The game has saved the count, with the next holder in it.
    squad.set(holders, left + 2);
    restore();
    expect(squad.get(holders)).toBe(left + 2);
  });
});
