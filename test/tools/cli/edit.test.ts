import { chmodSync, linkSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadTree, saveTree } from 'ticktree/data';
import { project } from './edit-support';
import { own, sentries, ticktree } from './support';

const IDLE = own({ type: 'idle' });
const WAIT = own({ type: 'wait', params: { seconds: 1 } });
const GUARD = readFileSync('examples/demo/guard.tree.json', 'utf8');

async function opened(files, file = Object.keys(files)[0], ...args) {
  const disk = project(files);
  const { call, url } = await disk.edit(file, ...args);
  const content = await call('read', { path: file });
  const save = (data, base = content.stamp) => call('save', { path: file, data, base });
  return { disk, call, url, content, save };
}

describe('opening', () => {
  test.each([[{}], [{ 'guard.json': '' }], [{ 'guard.json': '\ufeff\r\n' }]])(
    '%j starts an empty tree',
    async (files) => {
      const { disk, call, content, save } = await opened(files, 'guard.json');
      expect(content.data).toEqual({ format: 'ticktree', version: 1, name: 'Guard' });
      expect(disk.names()).toEqual(Object.keys(files));
      const unfinished = { ...content.data, root: { type: 'sequence' } };
      await save(unfinished);
      expect((await call('read', { path: 'guard.json' })).data).toEqual(unfinished);
    },
  );

  test.each([
    ['{\n"format": "ticktree",, }', /a\.json:2:\d+: error: Expected/],
    [{ ...IDLE, version: 2 }, /version 2 .* Update ticktree/],
    ['{ "format": "ticktree", "version": 1, "name": "a", "name": "b" }', /given twice/],
    [own({ type: 'sequence', children: [3] }), /must be an object/],
    [{ name: 'game', version: '1.0.0' }, /not a tree/],
    [sentries(), /recording cannot be edited/],
  ])('refuses what it could not save again (%#)', async (content, message) => {
    const { code, err, out } = await ticktree('edit', project({ 'a.json': content }).at('a.json'), '--no-open');
    expect(err).toMatch(message);
    expect([code > 0, out]).toEqual([true, '']);
  });

  test('refuses a folder, a missing folder and the standard input', async () => {
    const { at } = project({ 'in/a.json': IDLE });
    expect((await ticktree('edit', at('in'))).err).toContain('it is a folder');
    expect((await ticktree('edit', at('no/a.json'))).err).toContain('there is no folder');
    expect((await ticktree('edit', '-')).err).toContain('needs a file');
  });

  test('takes the same port in each run, and another while that is taken', async () => {
    const disk = project({ 'a.json': IDLE });
    const first = await disk.edit();
    const second = await disk.edit();
    expect(new URL(second.url).port).not.toBe(new URL(first.url).port);
    await first.stop();
    const third = await disk.edit();
    expect(new URL(third.url).port).toBe(new URL(first.url).port);
    await expect(first.call('list', {})).rejects.toThrow('Start it again');
  });
});

describe('saving', () => {
  const commented = `// Ours.\n${GUARD}`;
  test.each([
    ['a BOM and CRLF', Buffer.from(`\ufeff${GUARD.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\ufeff${GUARD}`, 'utf16le')],
    ['comments', Buffer.from(commented)],
    [
      'another order',
      Buffer.from('{"root":{"children":[],"type":"idle",},"name":"a","version":1,"format":"ticktree"}'),
    ],
  ])('keeps every byte of a file with %s, also after an edit that was saved and undone', async (_, bytes) => {
    const { disk, content, save } = await opened({ 'a.json': bytes });
    const { ino } = statSync(disk.at('a.json'));
    await save(content.data);
    expect(statSync(disk.at('a.json')).ino).toBe(ino);
    const { stamp } = await save({ ...content.data, name: 'Edited' });
    expect(disk.json('a.json').name).toBe('Edited');
    await save(content.data, stamp);
    expect(readFileSync(disk.at('a.json'))).toEqual(bytes);
  });

  test.each(['\n', '\r\n'])('changes one line for one field, with the line end %j', async (ending) => {
    const text = GUARD.replaceAll('\n', ending);
    const { disk, content, save } = await opened({ 'a.json': text });
    await save({ ...content.data, name: 'Edited' });
    expect(disk.text('a.json')).toBe(text.replace(`"name": "${content.data.name}"`, '"name": "Edited"'));
  });

  test('writes what saveTree would, and keeps numbers that JSON loses', async () => {
    const text = '{"root":{"params":{"seconds":1e999},"type":"wait"},"name":"a","version":1,"format":"ticktree"}';
    const { disk, content, save } = await opened({ 'a.json': text });
    await save({ ...content.data, name: 'b' });
    expect(disk.text('a.json')).toBe(saveTree(loadTree(text.replace('"a"', '"b"'))));
  });

  test('tells comments from slashes in text', async () => {
    expect((await opened({ 'a.json': commented })).content.hasComments).toBe(true);
    expect((await opened({ 'a.json': own({ type: 'idle', name: 'a // b' }) })).content.hasComments).toBe(false);
  });

  test('replaces the file in one step, keeps its mode and a link to it, and leaves nothing behind', async () => {
    const disk = project({ 'a.json': IDLE });
    chmodSync(disk.at('a.json'), 0o640);
    linkSync(disk.at('a.json'), disk.at('old'));
    symlinkSync('a.json', disk.at('link.json'));
    const { call } = await disk.edit();
    const { stamp } = await call('read', { path: 'link.json' });
    await call('save', { path: 'link.json', data: WAIT, base: stamp });
    expect([disk.json('a.json'), disk.json('old')]).toEqual([WAIT, IDLE]);
    expect(statSync(disk.at('a.json')).mode & 0o777).toBe(0o640);
    expect(lstatSync(disk.at('link.json')).isSymbolicLink()).toBe(true);
    expect(disk.names()).toEqual(['a.json', 'link.json', 'old']);
  });

  test('lets only one of two saves from the same version through', async () => {
    const { disk, save } = await opened({ 'a.json': IDLE });
    const results = await Promise.all([save(WAIT), save({ ...WAIT, name: 'Other' })]);
    expect(results.filter((result) => result.conflict)).toHaveLength(1);
    expect(disk.json('a.json').name).toBe(results[0].conflict ? 'Other' : 'Own');
  });

  test.each(['{ "format": "ticktree", ', JSON.stringify({ ...IDLE, version: 2 }), '{ "name": "game" }'])(
    'never overwrites %s, even when told its stamp',
    async (text) => {
      const { disk, call, save } = await opened({ 'a.json': IDLE });
      disk.put('a.json', text);
      expect(await save(WAIT)).toEqual({ conflict: true });
      await expect(save(WAIT, (await call('stamps', { paths: ['a.json'] }))[0])).rejects.toThrow('a.json');
      expect(disk.text('a.json')).toBe(text);
    },
  );

  test('says why it cannot write', async () => {
    const { disk, call, save } = await opened({ 'a.json': IDLE });
    chmodSync(disk.at('a.json'), 0o444);
    await expect(save(WAIT)).rejects.toThrow('Cannot write "a.json": it is read-only.');
    await expect(call('save', { path: 'a.json/b.json', data: WAIT, base: null })).rejects.toThrow('is a file, not');
    await expect(save({ name: 'game' })).rejects.toThrow('not a ticktree file');
    await expect(call('save', { path: 1 })).rejects.toThrow('path');
    expect([disk.names(), disk.json('a.json')]).toEqual([['a.json'], IDLE]);
  });

  test('saves an import beside the original, past a file that took its name meanwhile', async () => {
    const source = JSON.stringify({ type: 'root', child: { type: 'action', call: 'Walk' } });
    const { disk, call, content } = await opened({ 'a.json': source });
    expect(content).toMatchObject({ path: 'a-2.json', stamp: null, imported: { from: 'a.json' } });
    disk.put('a-2.json', IDLE);
    const { path } = await call('save', { ...content, base: null, asNew: true, importedFrom: 'a.json' });
    expect([disk.text('a.json'), disk.json('a-2.json'), disk.json(path)]).toEqual([source, IDLE, content.data]);
    expect((await call('read', { path: 'a.json' })).path).toBe(path);
  });

  test('imports the chosen tree of a behavior3 project', async () => {
    const tree = (id, name) => ({ id, title: id, root: 'n', nodes: { n: { id: 'n', name } } });
    const files = { 'a.b3': { trees: [tree('One', 'Failer'), tree('Two', 'Succeeder')] } };
    const { content } = await opened(files, 'a.b3', '--tree', 'Two');
    expect([content.path, loadTree(content.data).name]).toEqual(['a.json', 'Two']);
  });
});

describe('the folder', () => {
  async function fenced() {
    const disk = project({
      'in/a.json': IDLE,
      'in/parts/b.json': IDLE,
      'in/package.json': { name: 'private words' },
      'in/level.json': { name: 'private words' },
      'in/notes.txt': 'private words',
      'in/node_modules/c.json': IDLE,
      'out/d.json': { ...IDLE, 'private words': 1 },
    });
    mkdirSync(disk.at('in/folder.json'));
    const links = { away: '../out', 'd.json': '../out/d.json', 'e.json': '../out/new.json', 'f.json': 'level.json' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, disk.at(`in/${name}`));
    return { disk, ...(await disk.edit()) };
  }

  test('lists only its own tree files', async () => {
    expect(await (await fenced()).call('list', {})).toEqual(['a.json', 'parts/b.json']);
  });

  // prettier-ignore
  test.each([
    '../out/d.json', '../out/new.json', '..\\out\\d.json', 'OUT/d.json', 'away/d.json', 'away/new/new.json', 'd.json',
    'e.json', 'f.json', 'package.json', 'parts/package.json', 'level.json', 'notes.txt', 'new.js', '.git/new.json',
    'node_modules/c.json', 'folder.json', 'a\0.json',
  ])('does not read, write or refer to %j', async (given) => {
    const { disk, call } = await fenced();
    const path = given.replace('OUT', disk.at('out'));
    const state = () => [disk.names('in'), disk.names('in/parts'), disk.names('out'), disk.text('in/level.json')];
    const before = state();
    await expect(call('read', { path })).rejects.toThrow(/outside|not a ticktree|Cannot|other tools|must end/);
    const [base] = await call('stamps', { paths: [path] });
    for (const stamp of [base, null]) {
      expect(await call('save', { path, data: WAIT, base: stamp }).catch(() => ({}))).not.toHaveProperty('stamp');
    }
    const data = own({ type: 'subtree', ref: path });
    const findings = await call('check', { path: 'a.json', data, unsaved: {}, asSubtree: false });
    expect(findings).toEqual([{ severity: 'error', task: 0, text: expect.stringContaining('could not be read') }]);
    expect(JSON.stringify(findings)).not.toContain('private');
    expect(state()).toEqual(before);
  });

  test('refuses a request without the token, or from another site', async () => {
    const { url, disk } = await opened({ 'a.json': IDLE });
    const body = JSON.stringify({ path: 'new.json', data: WAIT, base: null });
    const post = (address, headers) =>
      fetch(address, { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } });
    expect((await post(new URL('/api/save', url))).status).toBe(403);
    expect((await post(`${url}api/save`, { origin: 'https://example.com' })).status).toBe(403);
    expect(disk.names()).toEqual(['a.json']);
    await post(`${url}api/save`);
    expect(disk.names()).toEqual(['a.json', 'new.json']);
  });
});
