import { expect, it } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { loadTree, saveTree } from 'ticktree/data';
import { read } from './game';

const text = read('events-tree.json', 'v2');

it('saves a file with `where`, `store`, `resume` and `waitForEvent` to the same bytes', () => {
  expect(saveTree(loadTree(text))).toBe(text);
});

it('acts on the stored events and their arguments', () => {
  const manager = new BehaviorManager();
  const [tree] = manager.restoreAll(JSON.parse(read('events-snapshot.json', 'v3')), { definitions: [loadTree(text)] });
  manager.update(1);
  expect(['state', 'damage', 'clip'].map((name) => tree.blackboard.get(name))).toEqual(['Stagger', 25, 'swing']);
  expect(tree.statusOf('Rest')).toBe('running');
});
