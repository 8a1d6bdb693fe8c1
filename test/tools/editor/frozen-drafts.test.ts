// Drafts as released editors wrote them. Each frozen file has a folder's files, a browser's storage and the drafts on disk.
import { readFileSync, realpathSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { project } from '../cli/edit-support';
import { openTab, storage } from './workspace-support';

afterEach(() => void vi.unstubAllEnvs());

async function openFrozen(name, file) {
  const frozen = JSON.parse(readFileSync(`test/compatibility/drafts/${name}.json`, 'utf8'));
  const disk = project(frozen.files);
  const here = (text) => text.replaceAll('"/game/trees"', JSON.stringify(realpathSync(disk.at(''))));
  vi.stubEnv('TICKTREE_STATE_DIR', disk.at('.state'));
  for (const [path, text] of Object.entries(frozen.disk)) disk.put(`.state/drafts/${path}`, here(text));
  const items = new Map(Object.entries(frozen.browser).map(([key, text]) => [here(key), here(text)]));
  return { disk, tab: await openTab(await disk.edit(file), storage(items)) };
}

function expectTheGuard(disk) {
  expect(disk.json('guard.json')).toMatchObject({
    variables: { hp: { initial: 3 } },
    root: {
      type: 'sequence',
      children: [
        { type: 'log', params: { message: 'Zürich' } },
        { type: 'subtree', ref: 'parts/rest.json' },
      ],
    },
  });
  expect(disk.json('parts/rest.json').root).toEqual({ type: 'wait', name: 'Rest', params: { seconds: 2 } });
}

test('an edit and its extract that were kept in the browser are offered, and saved whole', async () => {
  const { disk, tab } = await openFrozen('in-the-browser', 'guard.json');
  await tab.restore(tab.offers.find(({ path }) => path === 'guard.json'));
  await tab.saveAll();
  expectTheGuard(disk);
});

test('an edit and its extract that were kept on disk are restored, and saved whole', async () => {
  const { disk, tab } = await openFrozen('on-disk', 'guard.json');
  await tab.save();
  expectTheGuard(disk);
});

test.each([
  ['an import', 'walker.mdsl', 'walker.json', 'Stroll'],
  ['an edit that the command never got', 'late.json', 'late.json', 'Never delivered'],
])('%s is restored and saved', async (_, opened, saved, name) => {
  const { disk, tab } = await openFrozen('on-disk', opened);
  await tab.save();
  expect(disk.json(saved).root.name).toBe(name);
});
