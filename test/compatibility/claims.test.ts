import { expect, it } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { loadTree, saveTree } from 'ticktree/data';
import { read } from './game';

const text = read('claims-tree.json', 'v2');

it("saves a file with a claim, an aborting cooldown and an event queue to the same bytes, but for the cooldown's type", () => {
  expect(saveTree(loadTree(text))).toBe(text.replace('"cooldownGuard"', '"cooldown"'));
});

it('stored clerks take turns at their desk, work off their queues, and keep their limit', () => {
  const manager = new BehaviorManager();
  const trees = manager.restoreAll(JSON.parse(read('claims-snapshot.json', 'v2')), { definitions: [loadTree(text)] });
  const holders = [];
  for (let frame = 0; frame < 60; frame++) {
    const [{ agent } = { agent: holders.at(-1) }] = manager.holdersOf('desk');
    if (holders.at(-1) !== agent) holders.push(agent);
    manager.update(0.5);
  }
  expect(holders.slice(0, 4)).toEqual([0, 1, 2, 0]);
  // Each has three jobs of 1, 2 and 4. The cooldown opens at 10.5 s, and aborts the last clerk's last job.
  expect(trees.map((tree) => tree.blackboard.get('done'))).toEqual([107, 107, 103]);
});
