import { realpathSync, renameSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { BehaviorManager } from 'ticktree';
import { TaskRegistry } from 'ticktree/data';
import { watchTrees } from 'ticktree/serve';
import { latestReloads } from '../../../src/debug/remote/tree-sources';
import { project } from '../cli/edit-support';
import { own } from '../cli/support';

const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 10_000, interval: 20 });
const step = (name: string) => own({ type: 'action', params: { run: { $fn: name } } });
const grunt = (speed: number, ref = 'parts/step.json') => ({
  ...own({ type: 'subtree', ref }),
  variables: { speed: { initial: speed } },
});

function start() {
  const disk = project({
    'grunt.json': grunt(1),
    'elite.json': { format: 'ticktree', version: 1, name: 'Elite', extends: 'grunt.json' },
    'parts/step.json': step('left'),
  });
  const registry = new TaskRegistry<{ said: string }>();
  for (const word of ['left', 'right']) registry.add(word, (agent) => ((agent.said = word), 'running'));
  const manager = new BehaviorManager();
  const errors: unknown[] = [];
  const trees = watchTrees(manager, { registry, onError: (error) => errors.push(error) });
  onTestFinished(trees.close);
  const elite = trees.load(disk.at('elite.json'));
  function spawn() {
    const tree = manager.spawn(elite, { said: '' });
    return () => (manager.update(1), `${tree.agent.said} ${tree.blackboard.get('speed')}`);
  }
  const real = (path: string) => realpathSync(disk.at(path));
  const lastReload = () => latestReloads().find(({ path }) => path === real('elite.json'));
  return { ...disk, trees, elite, spawn, errors, real, lastReload };
}

test('swaps at a save of a base or a subtree, and gives later spawns the new tree', async () => {
  const { put, at, trees, elite, spawn, real, lastReload } = start();
  const first = spawn();
  expect([first(), lastReload()]).toEqual(['left 1', undefined]);
  expect(trees.load(pathToFileURL(at('elite.json')))).toBe(elite);

  put('grunt.json', grunt(2));
  await soon(first).toBe('left 2');
  expect(lastReload()).toMatchObject({ swapped: 1, parts: [real('grunt.json'), real('parts/step.json')] });
  renameSync(at('parts'), at('old'));
  put('parts/step.json', step('right'));
  await soon(first).toBe('right 2');
  expect(spawn()()).toBe('right 2');
  expect(trees.load(at('elite.json'))).not.toBe(elite);

  trees.close();
  put('grunt.json', grunt(3));
  await delay(350);
  expect(first()).toBe('right 2');
});

test('keeps the last good tree over a mistake, says so once, and takes the mend', async () => {
  const { put, spawn, errors, lastReload } = start();
  const first = spawn();
  put('grunt.json', grunt(2, 'later/step.json'));
  await soon(() => lastReload()?.error).toContain('later/step.json');
  await delay(350);
  expect([first(), spawn()(), errors.length]).toEqual(['left 1', 'left 1', 1]);
  put('later/step.json', step('right'));
  await soon(first).toBe('right 2');
  expect(lastReload()).toMatchObject({ swapped: 2, error: undefined });
});

test('throws for a first load that fails, and for bad arguments', () => {
  const { put, trees } = start();
  expect(() => trees.load(put('bad.json', step('up')))).toThrow(/bad\.json:1:/);
  expect(() => trees.load(7 as never)).toThrow('load takes the path of a tree file');
  expect(() => watchTrees('trees' as never)).toThrow('takes a BehaviorManager first');
  expect(() => watchTrees(new BehaviorManager(), new TaskRegistry() as never)).toThrow('{ registry }');
  expect(() => watchTrees(new BehaviorManager(), { onError: 1 as never })).toThrow('onError');
});
