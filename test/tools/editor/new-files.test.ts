import { describe, expect, test } from 'vitest';
import { loadTree } from 'ticktree/data';
import { documentOf } from '../../../src/tools/editor/document/tree-document';
import { project } from '../cli/edit-support';
import { own } from '../cli/support';
import { openTab } from './workspace-support';

const named = (name) => own({ type: 'idle', name });
const running = (ref, name?) => own({ type: 'subtree', name, ref });
const set = (tab, data) => tab.change(documentOf(data), 'Edit');
/** The name of the innermost task, as a game loads it. */
const leafOf = (disk, file) =>
  loadTree(disk.text(file), { file, resolve: (_ref, _from, path) => disk.text(path) }).tasks.at(-1).name;

async function start(file = 'a.json') {
  const disk = project({ [file]: named('Old') });
  const server = await disk.edit();
  return { disk, server, a: await openTab(server) };
}

async function extract(tab, name, path = 'part.json') {
  await tab.create(path, documentOf(named(name)));
  set(tab, running(path, `Run ${name}`));
}

describe('a copy', () => {
  test('comes with the extracts that were never saved, at any depth', async () => {
    const { disk, a } = await start();
    await extract(a, 'Outer');
    await a.open('part.json');
    await extract(a, 'Inner', 'deep/inner.json');
    const file = await a.open('a.json');
    disk.put('a.json', named('Theirs'));
    await a.refresh();
    await a.saveCopy(file);
    expect([leafOf(disk, 'a-2.json'), leafOf(disk, 'a.json'), a.isDirty]).toEqual(['Inner', 'Theirs', false]);
  });

  test.each([[['a.json']], [['part.json', 'a.json']]])("of %j never runs another tab's extract", async (paths) => {
    const { disk, server, a } = await start();
    const b = await openTab(server);
    await extract(a, 'Of A');
    await extract(b, 'Of B');
    await b.save();
    await a.refresh();
    for (const path of paths) await a.saveCopy(a.file(path));
    await a.refresh();
    expect([leafOf(disk, 'a-2.json'), leafOf(disk, 'a.json')]).toEqual(['Of A', 'Of B']);
    expect([a.isDirty, await server.call('drafts', { known: [] })]).toEqual([false, []]);
  });

  test("finds that its extract's name was taken a moment ago", async () => {
    const { disk, a } = await start();
    await extract(a, 'Mine');
    disk.put('part.json', named('Theirs'));
    await a.saveCopy(a.current);
    expect([leafOf(disk, 'a-2.json'), leafOf(disk, 'part.json')]).toEqual(['Mine', 'Theirs']);
    expect(a.notice).toContain('part-2.json');
  });

  test('is not written if its extract cannot be', async () => {
    const { disk, a } = await start();
    await extract(a, 'Mine', 'locked/part.json');
    disk.put('locked', 'A file, where a folder is needed.');
    await a.saveCopy(a.current);
    expect([disk.names(), a.current.saveError]).toEqual([['a.json', 'locked'], expect.stringContaining('part.json')]);
  });
});

describe('extracting again under the same name', () => {
  test('works after an undo, and the edits inside the first extract go on offer', async () => {
    const { disk, a } = await start();
    await extract(a, 'First');
    await a.open('part.json');
    set(a, named('Edited'));
    await a.open('a.json');
    a.undo();
    await extract(a, 'Second');
    const b = await a.reload();
    await b.saveAll();
    expect([leafOf(disk, 'a.json'), b.offers.map(({ data }) => data.root.name)]).toEqual(['Second', ['Edited']]);
  });

  test('works in another file, and no redo comes to mean the new branch', async () => {
    const { disk, a } = await start();
    disk.put('b.json', named('B'));
    await extract(a, 'First');
    a.undo();
    await a.open('b.json');
    await extract(a, 'Second');
    await a.open('a.json');
    a.redo();
    await a.saveAll();
    expect([leafOf(disk, 'a.json'), leafOf(disk, 'b.json')]).toEqual(['Old', 'Second']);
  });

  test('works for the same branch while an undo still needs it, and says why not for another', async () => {
    const { disk, a } = await start();
    await extract(a, 'First');
    set(a, named('Without'));
    await expect(extract(a, 'Second')).rejects.toThrow('is not saved yet');
    await extract(a, 'First');
    await a.saveAll();
    expect(leafOf(disk, 'a.json')).toBe('First');
  });

  test('never replaces a new file that was edited', async () => {
    const { a } = await start();
    await a.open((await a.create('part.json')).path);
    set(a, named('New'));
    await a.open('a.json');
    await expect(extract(a, 'Branch')).rejects.toThrow('already');
  });
});

test('files made beside a *.tree.json get that ending, which is no part of their name', async () => {
  const { disk, a } = await start('a.tree.json');
  await a.saveCopy(a.current);
  expect(disk.names()).toEqual(['a-2.tree.json', 'a.tree.json']);
  expect((await a.create('rest.tree.json')).data.name).toBe('Rest');
});
