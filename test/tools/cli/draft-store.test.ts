import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { draftFolder, formerDraftFolder } from '../../../src/tools/server/editor/draft-folder';
import { DraftStore } from '../../../src/tools/server/editor/draft-store';
import { draftOf, project } from './edit-support';

const { platform } = process;
const pretend = (value) => Object.defineProperty(process, 'platform', { value });
afterEach(() => void (vi.unstubAllEnvs(), pretend(platform)));

test.each([
  ['linux', '/data/ticktree/drafts', '/state/ticktree/drafts'],
  ['win32', '/local/ticktree/Data/drafts', '/local/ticktree/drafts'],
  ['darwin', join(homedir(), 'Library/Application Support/ticktree/drafts'), undefined],
])('the folders of drafts on %s', (system, folder, former) => {
  pretend(system);
  const env = { TICKTREE_STATE_DIR: '', XDG_DATA_HOME: '/data', XDG_STATE_HOME: '/state', LOCALAPPDATA: '/local' };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect([draftFolder(), formerDraftFolder()]).toEqual([folder, former]);
  vi.stubEnv('TICKTREE_STATE_DIR', '/own');
  expect([draftFolder(), formerDraftFolder()]).toEqual(['/own/drafts', undefined]);
});

test.each(['linux', 'win32'])('drafts in the former folder on %s are listed, followed and dropped', async (system) => {
  const disk = project();
  pretend(system);
  vi.stubEnv('TICKTREE_STATE_DIR', '');
  vi.stubEnv('XDG_DATA_HOME', disk.at('data'));
  for (const name of ['XDG_STATE_HOME', 'LOCALAPPDATA']) vi.stubEnv(name, disk.at('state'));
  const root = disk.at('');
  const former = disk.put('state/ticktree/drafts/a.1.json', draftOf(root, 1));
  const store = new DraftStore(root);
  expect(await store.list([])).toEqual([draftOf(root, 1)]);
  await store.change({ keep: draftOf(root, 2) });
  expect([await store.list([]), existsSync(former)]).toEqual([[draftOf(root, 2)], false]);
  expect(statSync(join(draftFolder(), 'a.2.json')).mode & 0o777).toBe(0o600);
  disk.put('state/ticktree/drafts/a.3.json', draftOf(root, 3));
  expect(await store.list([])).toEqual([draftOf(root, 3)]);
  await store.change({ drop: { id: 'a', revision: 3 } });
  expect(await store.list([])).toEqual([]);
});

test('a version that is cut off neither hides nor removes a whole one, and can be written again', async () => {
  const disk = project();
  vi.stubEnv('TICKTREE_STATE_DIR', disk.at('state'));
  const root = disk.at('');
  const store = new DraftStore(root);
  await store.change({ keep: draftOf(root, 1) });
  const cutOff = join(draftFolder(), 'a.3.json');
  writeFileSync(cutOff, '{"id":"a","rev');
  await store.change({ keep: draftOf(root, 2) });
  expect(await store.list([])).toEqual([draftOf(root, 2)]);
  await store.change({ keep: draftOf(root, 3) });
  expect([readdirSync(draftFolder()), JSON.parse(readFileSync(cutOff, 'utf8'))]).toEqual([
    ['a.3.json'],
    draftOf(root, 3),
  ]);
});
