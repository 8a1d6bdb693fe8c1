// A behavior3 project whose trees run one another: Boss runs Mover, which runs Box.
import { expect, test } from 'vitest';
import { importBehavior3, loadTree } from 'ticktree/data';
import { withTaskFields } from '../../../src/tools/editor/document/tree-document';
import { project } from '../cli/edit-support';
import { own } from '../cli/support';
import { openTab } from './workspace-support';

const tree = (id, title, name) => ({ id, title, root: 'n', nodes: { n: { id: 'n', name, title: `${title} task` } } });
const PROJECT = {
  selectedTree: '1',
  trees: [tree('1', 'Boss', '2'), tree('2', 'Mover', '3'), tree('3', 'Box', 'Failer')],
};
const load = (disk, file) => loadTree(disk.text(file), { file, resolve: (_ref, _from, path) => disk.text(path) });
const namesIn = (disk, file) => load(disk, file).tasks.map(({ name }) => name);

async function rename(tab, name) {
  tab.change(withTaskFields(tab.document, tab.document.root.key, { name }), 'Rename');
  await tab.refresh();
}

async function start(files = {}) {
  const disk = project({ 'e.b3': PROJECT, ...files });
  const server = await disk.edit();
  return { disk, server, a: await openTab(server) };
}

test('a tree is saved with those that it runs, and has the tasks and ids of the import', async () => {
  const { disk, a } = await start();
  await a.save();
  const shape = ({ tasks }) => tasks.map(({ id, name, kind }) => [id, name, kind]);
  expect(disk.names()).toEqual(['e-box.json', 'e-mover.json', 'e.b3', 'e.json']);
  expect(shape(load(disk, 'e.json'))).toEqual(shape(importBehavior3(PROJECT)));
});

test.each(['before', 'after'])('an edit of a tree reaches one that runs it and is saved %s', async (when) => {
  const { disk, a } = await start({ 'e-box.json': own({ type: 'idle', name: 'Unrelated' }) });
  if (when === 'before') await a.saveAll();
  await a.openTree('3');
  await rename(a, 'Edited');
  await a.saveAll();
  await a.openTree('1');
  await a.saveAll();
  expect(namesIn(disk, 'e.json')).toEqual(['Boss task', 'Mover task', 'Edited']);
});

test.each([
  ['the same tree', ['e.b3'], 'e.json'],
  ['another tree, which changes the names of the files', ['e.b3', '--tree', 'Box'], 'e-boss.json'],
  ['another file', ['other.json'], 'e.json'],
])('a draft keeps its references in a run on %s', async (_what, args, saved) => {
  for (const box of ['Box task', 'My box']) {
    const { disk, server, a } = await start();
    await rename(a, 'My boss');
    await a.openTree('3');
    await rename(a, box);
    await server.stop();
    const b = await openTab(await disk.edit(...args));
    const offer = b.offers.find(({ data }) => data.name === 'Boss');
    if (offer) await b.restore(offer);
    await b.save();
    expect([namesIn(disk, saved), b.offers]).toEqual([['My boss', 'Mover task', box], []]);
  }
});

test('importing again brings the trees that are run now', async () => {
  const { disk, a } = await start();
  disk.put('e.b3', { ...PROJECT, trees: [tree('1', 'Boss', '4'), tree('4', 'Door', 'Failer')] });
  await a.refresh();
  await a.resolveSource(a.current, 'theirs');
  await a.save();
  expect(namesIn(disk, 'e.json')).toEqual(['Boss task', 'Door task']);
});

test('two trees never get the same file', async () => {
  const trees = [tree('1', 'Boss', '2'), tree('2', '2', 'Failer')];
  const { disk, a } = await start({ 'e.b3': { trees }, 'e.json': own({ type: 'idle' }) });
  await a.save();
  expect(namesIn(disk, a.current.path)).toEqual(['Boss task', '2 task']);
});
