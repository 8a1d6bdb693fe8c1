import { expect, it } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { loadTree, saveTree } from 'ticktree/data';
import { explain, loadRecording } from 'ticktree/debug';
import { arrayAccessors } from 'ticktree/spatial';
import { read } from './game';

const text = read('choosing-tree.json', 'v2');

it('saves a file with senses, points and considerations to the same bytes', () => {
  expect(saveTree(loadTree(text))).toBe(text);
});

it("opens a recording of a pick's scores", () => {
  const recording = loadRecording(read('choosing-recording.json', 'v2'));
  const { columns, rows } = explain(recording, recording.trees[0], 'pick').ranking;
  expect([columns, rows.map(({ score }) => score)]).toEqual([['rich'], [1, 0.5, -Infinity]]);
});

it.each(['v2', 'v3'])(
  'has a scout from %s remember one foe, hear another, and score again only when its interval is over',
  (folder) => {
    const spatial = arrayAccessors({ position: { x: [0, 50, -30], y: [0, 0, 0] } });
    const manager = new BehaviorManager({ world: { spatial } });
    const snapshot = JSON.parse(read('choosing-snapshot.json', folder));
    const [tree] = manager.restoreAll(snapshot, { definitions: [loadTree(text)] });
    const get = (name) => tree.blackboard.get(name);
    manager.update(1);
    expect(['known', 'place', 'spot'].map(get)).toEqual([[2, 1], { x: -30, y: 0 }, { x: -2, y: 0 }]);
    const hiding = Array.from({ length: 4 }, () => (manager.update(1), tree.statusOf('hide') === 'running'));
    expect([hiding, get('foe')]).toEqual([[true, true, true, false], null]);
  },
);
