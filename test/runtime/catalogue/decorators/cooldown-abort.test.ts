import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { Cooldown, CoreBuilder, Idle, Selector } from 'ticktree/core';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { explain, findWarnings, record } from 'ticktree/debug';
import { checkpoint, rewind } from 'ticktree/rollback';
import { isSkipped } from '../../../../src/runtime/engine/state/tree-flags';
import { RUNNER } from '../../../../src/runtime/manager/base-tree';
import { times } from '../../../support/scripted';

const abort = 'lowerPriority';
const shoot = (shots, { time }) => shots.push(time);
const archer = (seconds, options = {}) =>
  new TreeBuilder<number[]>('Archer', { restartWhenComplete: true })
    .selector()
    .cooldown(seconds, { abort, ...options })
    .do('Shoot', shoot)
    .idle({ name: 'Cover' })
    .end()
    .build();

function play(definition, frames, manager = new BehaviorManager()) {
  const shots: number[] = [];
  const tree = manager.spawn(definition, shots);
  const run = (count) => (times(count, () => manager.update(1)), shots);
  run(frames);
  return { manager, tree, shots, run };
}

describe('a cooldown with an abort type', () => {
  it('takes over when it opens, and its tree sleeps until then', () => {
    const { tree, shots, run } = play(archer(4), 0);
    const sleeping = times(6, () => (run(1), isSkipped(tree[RUNNER])));
    expect([shots, sleeping]).toEqual([
      [1, 5],
      [false, true, true, true, false, true],
    ]);
  });

  it('takes over though it is shorter than a frame', () => {
    const definition = new TreeBuilder<number[]>('T')
      .selector()
      .cooldown(0.1, { abort })
      .inverter()
      .do('Shoot', shoot)
      .idle()
      .end()
      .build();
    expect(play(definition, 3).shots).toEqual([1, 2, 3]);
  });

  it('does not abort its own child, and counts from the end of its run', () => {
    const definition = new TreeBuilder<number[]>('T', { restartWhenComplete: true })
      .selector()
      .cooldown(2, { abort })
      .sequence()
      .do('Shoot', shoot)
      .wait(3)
      .end()
      .idle()
      .end()
      .build();
    expect(play(definition, 11).shots).toEqual([1, 6, 11]);
  });

  it('wakes a dynamic subtree', () => {
    const once = new TreeBuilder<number[]>('Once')
      .selector()
      .cooldown(3, { abort })
      .inverter()
      .do('Shoot', shoot)
      .idle()
      .end()
      .build();
    expect(play(new TreeBuilder('T').subtree(variable('job', () => once)).build(), 8).shots).toEqual([1, 4, 7]);
  });

  it('is closed by a plain cooldown with its tag, and opens when a variable changes its tag', () => {
    const tag = variable('tag', 'gun');
    const definition = new TreeBuilder<number[]>('T')
      .sequence()
      .cooldown(5, { tag: 'gun' })
      .wait(0)
      .selector()
      .cooldown(9, { abort, tag })
      .do('Shoot', shoot)
      .idle()
      .end()
      .end()
      .build();
    expect(play(definition, 9).shots).toEqual([6]);
    const { tree, run } = play(definition, 2);
    tree.blackboard.set(tag, 'bow');
    expect(run(1)).toEqual([3]);
  });

  it('opens at a reset, and stands still in a pause', () => {
    const { tree, run } = play(archer(3), 2);
    tree.pause();
    run(5);
    tree.resume();
    expect(run(2)).toEqual([1, 4]);
    tree.reset();
    tree.start();
    expect(run(1)).toHaveLength(3);
  });

  it('opens on time after a save, a swap and a rewind', () => {
    const definition = archer(4);
    const { manager, tree, run } = play(definition, 2);
    const [fresh, heard] = [new BehaviorManager(), []];
    fresh.restoreAll(manager.snapshot({ encode: (value) => (value === tree.agent ? 0 : undefined) }), {
      definitions: [definition],
      decode: () => heard,
    });
    times(3, () => fresh.update(1));
    const saved = checkpoint(manager);
    tree.swap(archer(4));
    run(3);
    rewind(manager, saved);
    expect([heard, run(3)]).toEqual([[5], [1, 5, 5]]);
  });

  it('has the same type and option in a file', () => {
    const registry = new TaskRegistry().add('shoot', shoot);
    const text = saveTree(archer(3), { registry });
    expect(JSON.parse(text).root.children[0]).toMatchObject({ type: 'cooldown', abort, params: { seconds: 3 } });
    const loaded = loadTree(text, { registry });
    expect([play(loaded, 5).shots, findWarnings(loaded)]).toEqual([[1, 4], []]);
  });

  it.each([
    [{ abort }, [1, 4]],
    [{}, [1]],
    [{ abort: 'none', negate: false }, [1]],
  ])('loads from a file that calls it cooldownGuard, with %o', (options, shots) => {
    const registry = new TaskRegistry().add('shoot', shoot);
    const file = JSON.parse(saveTree(archer(3, { abort: undefined }), { registry }));
    Object.assign(file.root.children[0], { type: 'cooldownGuard' }, options);
    const loaded = loadTree(JSON.stringify(file), { registry });
    expect(play(loaded, 5).shots).toEqual(shots);
    expect(JSON.parse(saveTree(loaded, { registry })).root.children[0].type).toBe('cooldown');
  });

  it.each(['refuse', 'adapt'] as const)('loads from a snapshot that calls it cooldownGuard, with %s', (ifChanged) => {
    // A snapshot of version 2, of `archer(4)` after two seconds.
    const saved = JSON.parse(readFileSync(new URL('cooldown-guard-snapshot.json', import.meta.url), 'utf8'));
    expect(saved.shapes[0]).toContain('cooldownGuard of 1');
    const edited = new TreeBuilder<number[]>('Archer')
      .selector()
      .cooldown(4, { abort })
      .do('Shoot', shoot)
      .idle({ name: 'Cover' })
      .wait(1)
      .end()
      .build();
    const [manager, shots] = [new BehaviorManager(), []];
    manager.restore(saved, ifChanged === 'adapt' ? edited : archer(4), shots, { ifChanged });
    times(3, () => manager.update(1));
    expect(shots).toEqual([5]);
  });

  it('is added by its class too, and so is a subclass', () => {
    class Reload extends Cooldown {}
    for (const Class of [Cooldown, Reload]) {
      const builder = new CoreBuilder<number[]>('T', { restartWhenComplete: true }).composite(Selector);
      const definition = builder.decorator(Class, { seconds: 3, abort }).do('Shoot', shoot).action(Idle).end().build();
      expect(play(definition, 5).shots).toEqual([1, 4]);
    }
  });

  it('is explained', () => {
    const manager = new BehaviorManager();
    const recording = record(manager);
    const { tree } = play(archer(4, { name: 'Reload' }), 3, manager);
    expect(explain(recording, tree, 'Shoot')).toMatchObject({ reason: 'coolingDown', secondsLeft: 2 });
  });

  it.each([{ abort: 'self' }, { abort: 'both' }, { negate: true }])('refuses %o', (options) => {
    expect(() => archer(1, options)).toThrow('A cooldown aborts only with "lowerPriority"');
  });
});
