import { describe, expect, it } from 'vitest';
import { BehaviorManager, TreeBuilder } from 'ticktree';
import { explain, loadRecording, record, saveRecording, taskStats, toStatusText } from 'ticktree/debug';
import { checkpoint, rewind } from 'ticktree/rollback';
import { force } from '../../src/debug/forcing';
import { fishing, job, play, worker, type Miner } from './miner';

describe('inside a dynamic subtree', () => {
  it('has statuses and explanations, and follows a change of tree', () => {
    const { recorder, tree, step, why } = play();
    expect(['job/dig', 'job/Dig', 'job/fish'].map((id) => tree.statusOf(id))).toEqual([
      'running',
      'running',
      'inactive',
    ]);
    expect(() => tree.statusOf('jog/dig')).toThrow('no tasks answer');
    expect(why('job/Dig').text).toBe('Dig has been running since 1.00 s.');
    tree.blackboard.set(job, fishing);
    step({ isAlarmed: true });
    expect(why('Dig').text).toMatch(/^Dig was aborted at 2.00 s by "Alarmed", which turned true\./);
    step({ isAlarmed: false });
    step();
    expect(why('job/fish').reason).toBe('running');
    expect(toStatusText(recorder, tree)).not.toContain('Dig');
    expect(explain(recorder, tree, 'job/dig', { tick: 1 }).reason).toBe('running');
    expect(taskStats(recorder, worker).find(({ id }) => id === 'job')?.runs).toBe(2);
  });

  it('is found by a recorder that begins late, and after a rewind', () => {
    const { manager, tree, step, why } = play();
    expect(toStatusText(tree)).toContain('▶ idle "Dig"');
    const before = checkpoint(manager);
    tree.blackboard.set(job, fishing);
    tree.restart();
    step();
    rewind(manager, before);
    expect(why('job/dig').reason).toBe('running');
    step({ isTaken: true });
    expect(why('job/queue').reason).toBe('running');
  });

  it('keeps its ids apart from equal ones of the outer tree', () => {
    const manager = new BehaviorManager();
    const recorder = record(manager);
    const clash = new TreeBuilder<Miner>('Clash').sequence().subtree(job, { id: 'job' }).idle({ id: 'job/dig' }).end();
    manager.spawn(clash.build(), { isTaken: false, isAlarmed: false });
    manager.update(1);
    const loaded = loadRecording(saveRecording(recorder));
    expect(['job/dig', 'job//dig'].map((id) => explain(loaded, loaded.trees[0], id).reason)).toEqual([
      'siblingRunning',
      'running',
    ]);
  });

  it.each([8, 30, 1000])('reads the same from a file that keeps %i entries', (maxEntries) => {
    const { recorder, tree, step } = play({ maxEntries });
    step({ isTaken: true });
    force(tree, 'alarmed', 'failure');
    step();
    const text = saveRecording(recorder);
    const loaded = loadRecording(text);
    expect(JSON.parse(text).version).toBe(3);
    for (const { id } of taskStats(recorder, tree)) {
      expect(explain(loaded, loaded.trees[0], id)).toEqual(explain(recorder, tree, id));
    }
  });
});
