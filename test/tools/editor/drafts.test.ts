import { realpathSync } from 'node:fs';
import { expect, test } from 'vitest';
import { documentOf, withTaskFields } from '../../../src/tools/editor/document/tree-document';
import { project } from '../cli/edit-support';
import { own, ticktree } from '../cli/support';
import { openTab, storage } from './workspace-support';

const named = (name) => own({ type: 'idle', name });
const nameIn = (tab) => tab.document.root.fields.name;
const offered = (tab) => tab.offers.map(({ data }) => data.root.name).sort();
const MDSL = 'root { action [Walk] }';
const PART = documentOf(own({ type: 'subtree', ref: 'part.json' }));

async function rename(tab, name) {
  tab.change(withTaskFields(tab.document, tab.document.root.key, { name }), 'Rename');
  await tab.refresh();
}

async function start(files = { 'a.json': named('Old') }, ...args) {
  const disk = project(files);
  const server = await disk.edit(undefined, ...args);
  return { disk, server, a: await openTab(server) };
}

async function extract(tab) {
  await tab.create('part.json', { fields: {}, root: tab.document.root });
  tab.change(PART, 'Extract');
}

test.each(['undo', 'save'])("another tab's edit and %s leave a draft alone", async (action) => {
  const { server, a } = await start();
  const b = await openTab(server);
  await rename(a, 'Of A');
  await rename(b, 'Of B');
  await b[action]();
  await b.refresh();
  const c = await openTab(server);
  // A draft that is older than a save is offered, and not restored.
  const expected = action === 'undo' ? ['Of A', []] : ['Of B', ['Of A']];
  expect([offered(b), nameIn(c), offered(c)]).toEqual([['Of A'], ...expected]);
});

test('work that is restored and undone goes back on offer, and saving it removes it', async () => {
  const { server, a } = await start();
  await rename(a, 'Of A');
  const b = await openTab(server);
  b.undo();
  await b.refresh();
  expect(offered(b)).toEqual(['Of A']);
  await (await (await openTab(server)).reload()).save();
  expect(await server.call('drafts', { known: [] })).toEqual([]);
});

test('several drafts are listed, whatever the port and the starting file', async () => {
  const { disk, server, a } = await start({ 'in/a.json': named('Old') });
  const b = await openTab(server);
  await rename(a, 'Of A');
  await rename(b, 'Of B');
  const c = await openTab(server);
  expect([nameIn(c), offered(c)]).toEqual(['Old', ['Of A', 'Of B']]);
  const above = await openTab(await disk.edit('other.json'));
  for (const offer of above.offers) await above.restore(offer);
  expect([above.current.path, nameIn(above), offered(above)]).toEqual(['in/a.json', 'Of A', ['Of B']]);
  above.discardOffer(above.offers[0]);
  await above.save();
  expect([disk.json('in/a.json'), await server.call('drafts', { known: [] })]).toEqual([named('Of A'), []]);
});

test("a project's trees have drafts and files of their own", async () => {
  const tree = (id, title) => ({ id, title, root: 'n', nodes: { n: { id: 'n', name: 'Failer', title } } });
  const { disk, a } = await start({ 'e.b3': { trees: [tree('1', 'Mover'), tree('2', 'Box')] } }, '--tree', 'Box');
  await rename(a, 'Edited box');
  const b = await openTab(await disk.edit('e.b3'));
  expect([nameIn(b), offered(b), b.project.trees.length]).toEqual(['Mover', ['Edited box'], 2]);
  await b.saveAll();
  await b.openTree('2');
  expect(nameIn(b)).toBe('Box');
  await b.restore(b.offers[0]);
  await b.saveAll();
  expect(['e.json', 'e-box.json'].map((path) => disk.json(path).root.name)).toEqual(['Mover', 'Edited box']);
});

test('work on a saved import belongs to the new file', async () => {
  const { disk, server, a } = await start({ 'z.mdsl': MDSL });
  await a.save();
  await rename(a, 'Later');
  await server.stop();
  const b = await openTab(await disk.edit('z.mdsl'));
  expect([nameIn(b), offered(b)]).toEqual(['Walk', ['Later']]);
  expect(nameIn(await openTab(await disk.edit('z.json')))).toBe('Later');
  await b.restore(b.offers[0]);
  await b.saveAll();
  expect([disk.names(), disk.json('z.json').root.name]).toEqual([['z.json', 'z.mdsl'], 'Later']);
});

test('an extract whose task was cut keeps its name, and is saved', async () => {
  const { disk, a } = await start();
  await extract(a);
  a.change(documentOf(named('Cut')), 'Cut');
  await expect(a.create('part.json', a.document)).rejects.toThrow('already');
  await (await a.reload()).saveAll();
  expect([disk.json('a.json').root.name, disk.json('part.json').root.name]).toEqual(['Cut', 'Old']);
});

test('an extract is not written once its edits and its extraction are undone', async () => {
  const { disk, server, a } = await start();
  await extract(a);
  await a.open('part.json');
  await rename(a, 'Inside');
  a.undo();
  await a.open('a.json');
  a.undo();
  await expect(a.create('part.json')).rejects.toThrow('already');
  await a.saveAll();
  expect([disk.names(), await server.call('drafts', { known: [] })]).toEqual([['a.json'], []]);
});

test("a change in an import's source is told, also under a draft", async () => {
  const { disk, a } = await start({ 'z.mdsl': MDSL });
  await rename(a, 'Mine');
  disk.put('z.mdsl', 'root { action [Run] }');
  const b = await a.reload();
  expect([nameIn(b), Boolean(a.current.newSource), Boolean(b.current.newSource)]).toEqual(['Mine', true, true]);
  await b.resolveSource(b.current, 'theirs');
  await b.refresh();
  expect([nameIn(b), b.current.newSource]).toEqual(['Run', undefined]);
  b.undo();
  expect(nameIn(b)).toBe('Mine');
});

test('the second tab to save an import meets a conflict', async () => {
  const { disk, server, a } = await start({ 'z.mdsl': MDSL });
  const b = await openTab(server);
  await rename(b, 'Of B');
  await a.save();
  expect(await b.save()).toBe(false);
  await b.resolve(b.current, 'mine');
  expect([disk.names(), disk.json('z.json').root.name]).toEqual([['z.json', 'z.mdsl'], 'Of B']);
});

test('drafts that earlier versions left in the browser are offered', async () => {
  const { disk, server, a } = await start();
  const key = `ticktree.draft ${JSON.stringify([realpathSync(disk.at('')), 'a.json'])} a.json`;
  const items = () =>
    new Map([[key, JSON.stringify({ base: a.current.stamp, data: named('Then'), isExtract: false })]]);
  const shared = storage(items());
  expect([offered(await openTab(server, shared, storage(items()))), shared().length]).toEqual([['Then'], 0]);
  await a.refresh();
  await a.restore(a.offers[0]);
  expect([await a.save(), disk.json('a.json'), a.offers]).toEqual([true, named('Then'), []]);
});

test.each([
  ['at the top', ''],
  ['further down', '{\n'],
])('a merge conflict %s is named', async (_where, before) => {
  const text = JSON.stringify(named('Old'));
  const disk = project({ 'a.json': `${before}<<<<<<< HEAD\n${text}\n=======\n${text}\n>>>>>>> theirs\n` });
  for (const command of ['check', 'edit']) {
    const { out, err } = await ticktree(command, disk.at('a.json'));
    expect((out + err).match(/a\.json:\d+.*/g)).toEqual([expect.stringContaining('merge conflict')]);
  }
});

test('a tab holds undelivered work from an edit until the command has it, or it is undone', async () => {
  const { server, a } = await start();
  const renaming = rename(a, 'Delivered');
  expect(a.hasUndeliveredWork).toBe(true);
  await renaming;
  expect(a.hasUndeliveredWork).toBe(false);
  await server.stop();
  await rename(a, 'Waiting');
  expect([a.hasUndeliveredWork, a.isAtRisk]).toEqual([true, false]);
  a.undo();
  a.undo();
  expect(a.hasUndeliveredWork).toBe(false);
});

test('work that is restored on another port says where later edits wait', async () => {
  const { disk, server, a } = await start();
  await rename(a, 'Delivered');
  expect((await a.reload()).notice).not.toContain('port');
  const b = await openTab(await disk.edit());
  expect([nameIn(b), b.notice]).toEqual(['Delivered', expect.stringContaining(`port ${new URL(server.url).port}`)]);
});

test("another tab's draft that was undone is only offered from then on, with what it changes", async () => {
  const { server, a } = await start();
  await rename(a, 'Of A');
  const b = await openTab(server);
  b.undo();
  const reloaded = await b.reload();
  expect([nameIn(reloaded), offered(reloaded)]).toEqual(['Old', ['Of A']]);
  await rename(reloaded, 'Of B');
  await reloaded.save();
  for (const tab of [await reloaded.reload(), await openTab(server)]) {
    expect([nameIn(tab), tab.current.conflict, offered(tab)]).toEqual(['Of B', undefined, ['Of A']]);
    expect(await tab.preview(tab.offers[0])).toEqual({
      isOutdated: true,
      changes: ['"Of B": changes name from "Of B" to "Of A"'],
    });
  }
});

test('undoing the restoring of an outdated draft ends its conflict', async () => {
  const { disk, server, a } = await start();
  await rename(a, 'Of A');
  disk.put('a.json', named('Newer'));
  const b = await openTab(server);
  await b.restore(b.offers[0]);
  expect(b.current.conflict.theirs.data).toEqual(named('Newer'));
  b.undo();
  expect([b.current.conflict, b.isDirty, offered(b)]).toEqual([undefined, false, ['Of A']]);
});
