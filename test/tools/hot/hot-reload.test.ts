import { expect, test, vi } from 'vitest';
import { Action, BehaviorManager, TreeBuilder, variable, type TreeDefinition } from 'ticktree';
import { CoreManager } from 'ticktree/core';
import { hotReload } from 'ticktree/hot';
import { latestReloads } from '../../../src/debug/remote/tree-sources';
import { files as treeFiles } from '../../../src/tools/hot/hot-reload';

let files = 0;

/** Each call of the result is a save of one new file. */
function newFile() {
  const path = `${files++}.tree.json`;
  return (definition: TreeDefinition) => (treeFiles.publish({ path, parts: [] }, definition), definition);
}

const waiting = (seconds: number) => new TreeBuilder('Guard', { group: seconds }).wait(seconds).build();

test.each([BehaviorManager, CoreManager])(
  'swaps the trees of a %o, and spawns the newest from an old reference',
  (Manager) => {
    const save = newFile();
    const old = save(waiting(1));
    const [manager, other] = [new Manager(), new Manager()];
    const early = manager.spawn(old);
    const untouched = other.spawn(old);
    save(waiting(2));
    hotReload(manager);
    hotReload(manager);
    expect(early.group).toBe(2);

    const next = save(waiting(3));
    const late = manager.spawn(old);
    void manager.run(old);
    expect(manager.trees.map((tree) => tree.definition === next)).toEqual([true, true, true]);
    expect([early.group, late.group, untouched.group, other.spawn(old).group]).toEqual([3, 3, 1, 1]);
    expect(latestReloads().at(-1)).toMatchObject({ path: `${files - 1}.tree.json`, swapped: 1, error: undefined });
  },
);

test('loads and swaps take an old reference for the newest', () => {
  const save = newFile();
  const old = save(waiting(1));
  const manager = new BehaviorManager();
  hotReload(manager);
  const tree = manager.spawn(old);
  const next = save(new TreeBuilder('Renamed').idle().build());
  tree.swap(old);
  expect(tree.definition).toBe(next);
  expect(manager.restore(tree.snapshot(), old).definition).toBe(next);
  const restored = manager.restoreAll(manager.snapshot(), { definitions: [old, next] });
  expect(restored.map(({ definition }) => definition === next)).toEqual([true, true]);
  expect(manager.swap(old, waiting(9))).toEqual(restored);
});

test('a dynamic subtree runs the newest, and keeps its timers', () => {
  const said: string[] = [];
  const saying = (word: string) =>
    new TreeBuilder('Inner')
      .cooldown(100)
      .do('Say', () => void said.push(word))
      .build();
  const save = newFile();
  const old = save(saying('old'));
  const job = variable<TreeDefinition | null>('job', null);
  const manager = new BehaviorManager();
  hotReload(manager);
  save(saying('new'));
  const outer = new TreeBuilder('Outer', { restartWhenComplete: true }).subtree(job).build();
  manager.spawn(outer).blackboard.set(job, old);
  for (let frame = 0; frame < 5; frame++) manager.update(1);
  expect(said).toEqual(['new']);
});

test('the next save reaches the trees that a failed swap left behind', () => {
  let isBroken = false;
  class Fragile extends Action {
    ticks = 0;
    constructor() {
      super();
      if (isBroken) throw new Error('Broken');
    }
    override onUpdate() {
      return 'running' as const;
    }
  }
  const save = newFile();
  const old = save(waiting(1));
  const manager = new BehaviorManager();
  hotReload(manager);
  const tree = manager.spawn(old);
  const fragile = new TreeBuilder('Guard').action(Fragile).build();
  isBroken = true;
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  save(fragile);
  expect([tree.definition === old, latestReloads().at(-1)?.error, logged.mock.calls.length]).toEqual([
    true,
    expect.any(String),
    1,
  ]);
  logged.mockRestore();
  const next = save(waiting(2));
  expect(tree.definition).toBe(next);
});

test('refuses what is no manager', () => {
  expect(() => hotReload({} as never)).toThrow(/hotReload takes a BehaviorManager or a CoreManager/);
});
