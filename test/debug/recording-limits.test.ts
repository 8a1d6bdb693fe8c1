import { describe, expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder, variable } from 'ticktree';
import { explain, loadRecording, record, saveRecording } from 'ticktree/debug';
import { play } from './miner';

describe('what a recording does not know', () => {
  it('says when the recording began', () => {
    const { manager, tree } = play();
    expect(explain(record(manager), tree, 'Hide').text).toMatch(
      /^Hide has not run since the recording began, at 1.00 s:/,
    );
  });

  it('keeps an abort in the answer after the tree has gone round', () => {
    const { step, why } = play();
    for (let tick = 0; tick < 4; tick++) step({ isAlarmed: true });
    expect(why('Job').text).toMatch(
      /^Job was aborted at 2.00 s by "Alarmed", which turned true\. It has not run since: /,
    );
  });

  it('follows the objects of a tree that was added, and dates those of the others', () => {
    const target = variable<{ health: number } | null>('target', null);
    const manager = new BehaviorManager();
    const recorder = record(manager);
    const hunter = new TreeBuilder('Hunter').idle().build();
    const trees = [manager.spawn(hunter), manager.spawn(hunter)];
    recorder.add(trees[0]);
    const prey = { health: 3 };
    for (const tree of trees) tree.blackboard.set(target, prey);
    for (let tick = 0; tick < 3; tick++, prey.health--) manager.update(1);
    const loaded = loadRecording(saveRecording(recorder));
    expect(loaded.trees.map((tree) => loaded.momentOf(tree, 2).variables.get('target'))).toEqual([
      '{health: 2}',
      '(as of 0.00 s) {health: 3}',
    ]);
  });
});
