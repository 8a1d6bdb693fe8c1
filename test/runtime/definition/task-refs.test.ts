import { expect, it } from 'vitest';
import { Action, BehaviorManager, taskRefs, TreeBuilder } from 'ticktree';
import { loadTree, saveTree, TaskRegistry } from 'ticktree/data';
import { checkpoint, checksum, rewind } from 'ticktree/rollback';

class Door extends Action {
  static meta = { type: 'door' };
  knocks = 0;
  onUpdate() {
    return 'running' as const;
  }
}
class Knock extends Action {
  static meta = { type: 'knock' };
  doors = taskRefs(Door);
  onUpdate() {
    for (const door of this.doors.value) door.knocks++;
    return 'running' as const;
  }
}

// prettier-ignore
const house = (doors: readonly string[]) => new TreeBuilder('House')
  .parallel()
    .action(Knock, { doors, id: 'knock' })
    .action(Door, { id: 'front' })
    .action(Door, { id: 'back' })
    .action(Door, { id: 'walled', disabled: true })
  .end()
  .build();
const knocksIn = (tree) => tree.findTasks(Door).map((door) => door.knocks);

it("gives each agent its own instances, in the list's order", () => {
  const manager = new BehaviorManager();
  const definition = house(['back', 'front', 'back']);
  const trees = [manager.spawn(definition), manager.spawn(definition), manager.spawn(house([]))];
  manager.update(1);
  expect(trees.map(knocksIn)).toEqual([
    [1, 2],
    [1, 2],
    [0, 0],
  ]);
  expect(trees[0].findTasks(Knock)[0].doors.value.map(({ id }) => id)).toEqual(['back', 'front', 'back']);
});

it.each([
  ['front', 'takes an array of task ids'],
  [['front', 1], 'takes an array of task ids'],
  [undefined, '"doors" is required'],
  [['front', 'bakc'], 'Did you mean "back"?'],
  [['knock'], 'which is not a door'],
  [['walled'], 'which is disabled'],
])('refuses %j', (doors, message) => {
  expect(() => house(doors as never)).toThrow(message);
});

it('works after a load, a restore, a rewind and a swap', async () => {
  const registry = new TaskRegistry().add({ door: Door, knock: Knock });
  const definition = await loadTree(saveTree(house(['front']), { registry }), { registry });
  const manager = new BehaviorManager();
  const tree = manager.spawn(definition);
  manager.update(1);
  const copy = manager.restore(JSON.parse(JSON.stringify(tree.snapshot())), definition, undefined);
  const point = checkpoint(manager);
  manager.update(1);
  const sum = checksum(manager);
  rewind(manager, point);
  manager.update(1);
  expect(checksum(manager)).toBe(sum);
  tree.swap(house(['back']));
  manager.update(1);
  expect([tree, copy].map(knocksIn)).toEqual([
    [2, 1],
    [3, 0],
  ]);
  rewind(manager, point);
  manager.update(1);
  expect(knocksIn(tree)).toEqual([2, 0]);
});
