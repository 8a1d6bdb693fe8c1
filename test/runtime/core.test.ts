import * as main from 'ticktree';
import * as core from 'ticktree/core';
import { TaskRegistry, saveTree, loadTree } from 'ticktree/data';
import { explain, record } from 'ticktree/debug';
import { checkpoint, rewind } from 'ticktree/rollback';
import { testTask, testTree } from 'ticktree/testing';
import { describe, expect, it } from 'vitest';
import { CATEGORIES } from '../../src/data/descriptors/table';

const { CoreBuilder, CoreManager, Idle, Inverter, Repeat, Selector, Sequence, Subtree, Wait, variable } = core;

const bell = new CoreBuilder('Bell')
  .decorator(Repeat, { count: 2 })
  .composite(Sequence)
  .action(Wait, { seconds: 1, id: 'wait' })
  .do('Ring', (rings) => rings.push('ring'), { id: 'ring' })
  .end()
  .build();

it('makes the same tree as TreeBuilder, and has the same checks', () => {
  const pause = new main.TreeBuilder('Pause').wait(1).build();
  const withClasses = new CoreBuilder('T')
    .composite(Selector)
    .decorator(Inverter)
    .decorator(Subtree, { definition: pause })
    .action(Idle)
    .end();
  const withMethods = new main.TreeBuilder('T').selector().inverter().subtree(pause).idle().end();
  expect(saveTree(withClasses.build())).toEqual(saveTree(withMethods.build()));
  expect(() => new CoreBuilder('T').action(Wait, { secnds: 1 }).build()).toThrow('Did you mean "seconds"?');
});

it('exports the class of every built-in that is not made from a bare function', () => {
  const exported = Object.values(core).map((value) => value.meta?.type);
  const types = Object.values(CATEGORIES).flatMap(Object.keys);
  expect(types.length).toBeGreaterThan(50);
  expect(types.filter((type) => !exported.includes(type)).sort()).toEqual(['action', 'condition', 'do', 'guard']);
});

it('runs trees that the other entries can record, explain, rewind and test', () => {
  const manager = new CoreManager();
  const recorder = record(manager);
  const rings = [];
  const tree = manager.spawn(bell, rings);
  manager.update(1);
  expect(explain(recorder, tree, 'ring').text).toContain('wait');
  const mark = checkpoint(manager);
  for (let frame = 0; frame < 5; frame++) manager.update(1);
  expect([rings, tree.status]).toEqual([['ring', 'ring'], 'success']);
  rewind(manager, mark);
  expect(tree.statusOf('wait')).toBe('running');
  expect(testTree(bell, { agent: [] }).tick()).toBe('running');
});

it('gives its trees no members that need a BehaviorManager', () => {
  const tree = new CoreManager().spawn(bell, []);
  expect(tree).toBeInstanceOf(core.CoreTree);
  expect(['snapshot', 'swap', 'join', 'leave'].filter((name) => name in tree)).toEqual([]);
  expect(() => (tree.group = 'north')).toThrow(TypeError);
});

it('lets tasks address other trees', () => {
  const manager = new CoreManager();
  const other = manager.spawn(new CoreBuilder('Other', { group: 'g' }).action(Idle).build());
  manager.spawn(new CoreBuilder('Boss').action(core.StopTree, { group: 'g' }).build());
  manager.update(1);
  expect(other.state).toBe('idle');
});

describe('a subclass of a built-in', () => {
  class Laps extends Repeat {
    static meta = { type: 'laps' };
    done = 0;
    onChildExecuted() {
      super.onChildExecuted();
      this.done++;
    }
  }

  it('keeps its rule', () => {
    const { tick, task } = testTask(Laps, { params: { count: 2 } });
    expect([tick(), tick(), task.done]).toEqual(['running', 'success', 2]);
  });

  it("goes through a file, and is saved with its own fields and the built-in's", () => {
    const registry = new TaskRegistry().add(Laps);
    const written = new CoreBuilder('T').decorator(Laps, { count: variable('laps', 3) }).action(Wait, { seconds: 0 });
    const definition = loadTree(saveTree(written.build(), { registry }), { registry });
    const manager = new main.BehaviorManager();
    const original = manager.spawn(definition);
    manager.update(1);
    const tree = manager.restore(original.snapshot(), definition);
    for (let frame = 0; frame < 5; frame++) manager.update(1);
    expect([tree.status, tree.findTasks(Laps)[0].done]).toEqual(['success', 3]);
  });
});
