import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadTree } from 'ticktree/data';
import { version } from '../../../package.json';
import { node, treeOf } from '../../data/behavior3/files';
import { folder, own, sentries, ticktree, write } from './support';

const mdsl = write('a', '/* { */ root { sequence { action [Walk] wait [500] } }');
const custom_nodes = [
  { name: 'Gate', category: 'decorator' },
  { name: 'act', category: 'action' },
];
const samples = [
  ['mdsl', mdsl, 'Walk'],
  ['mdsl', write('b', [{ type: 'root', child: { type: 'action', call: 'Walk' } }]), 'Walk'],
  ['behavior3', write('c', treeOf(node('Gate', { name: 'x', odds: 2 }, node('act')), { custom_nodes })), 'odds=2'],
  ['ticktree', write('d', own({ type: 'game.patrol', params: { speed: 3 } })), 'game.patrol speed=3'],
];

test.each(samples)('checks, prints and converts %s with none of its code', async (format, path, text) => {
  expect(await ticktree('check', path)).toMatchObject({ code: 0, out: expect.stringContaining(`ok (${format}`) });
  const outline = (await ticktree('print', path)).out;
  expect(outline).toContain(text);
  expect((await ticktree('print', path, '--format', 'mermaid')).out).toMatch(/^flowchart TD\n {2}t0/);
  const converted = write('converted', (await ticktree('convert', path)).out);
  expect((await ticktree('print', converted)).out).toContain(text);
  expect((await ticktree('convert', converted)).out).toBe(readFileSync(converted, 'utf8'));
});

test('finds subtrees from the file that names them', async () => {
  write('deep/parts/leaf.json', own({ type: 'idle' }));
  write('deep/parts/middle.json', own({ type: 'subtree', ref: 'leaf.json' }));
  const top = write('deep/top.json', own({ type: 'subtree', ref: 'parts/middle.json' }));
  expect((await ticktree('print', top)).out).toContain('      idle');
  expect((await ticktree('convert', top, '-o', join(folder, 'moved'))).err).toContain('relative to the original');
  expect(await ticktree('check', write('lost', own({ type: 'subtree', ref: 'nowhere' })))).toMatchObject({ code: 1 });
});

test('check goes on after a bad file, and looks at every tree of a project', async () => {
  const trees = [treeOf(node('Failer'), { id: 'a' }), treeOf(node('Sequnce', {}, node('Failer')))];
  const { code, out, err } = await ticktree('check', write('bad', { selectedTree: 'a', trees }), mdsl);
  expect(code).toBe(1);
  expect(err).toMatch(/bad:1:\d+: error: .*Did you mean "Sequence"/);
  expect(out).toContain(`${mdsl}: ok`);
});

test('names a Markdown fence around a tree', async () => {
  const { err } = await ticktree('check', write('fenced', '```json\n{}\n```'));
  expect(err).toContain('fenced:1:1: error: The tree is inside a Markdown code fence');
});

test('warnings fail only a strict check', async () => {
  const path = write('warns', treeOf(node('Wait', { time: 1 })));
  expect(await ticktree('check', path)).toMatchObject({ code: 0, err: expect.stringContaining('warning: ') });
  expect(await ticktree('check', '--strict', path)).toMatchObject({ code: 1 });
});

test('a mistake with which a file still opens fails every check', async () => {
  const path = write('never', own({ type: 'compare', params: { left: 'hp', operator: '<', right: 30 } }));
  expect(await ticktree('check', path)).toEqual({
    code: 1,
    out: `${path}: failed (ticktree, 1 task, 1 error)\n`,
    err: expect.stringContaining('error: Own > compare: The answer to "hp" < 30 never changes.'),
  });
});

test('check warns of likely mistakes', async () => {
  const path = write('dead', own({ type: 'selector', children: [{ type: 'idle' }, { type: 'idle', name: 'Late' }] }));
  expect(await ticktree('check', '--strict', path)).toEqual({
    code: 1,
    out: `${path}: failed (ticktree, 3 tasks, 1 warning)\n`,
    err: expect.stringContaining(`${path}: warning: Own > selector > Late: This can never be reached`),
  });
  const children = [{ type: 'compare', params: { left: 1, operator: '==', right: 1 } }, { type: 'idle' }];
  const part = write('part', own({ type: 'sequence', abort: 'lowerPriority', children }));
  expect((await ticktree('check', part)).err).toContain('unless this tree is used as a subtree');
  expect(await ticktree('check', '--as-subtree', part)).toMatchObject({ code: 0, err: '' });
});

const recording = write('run', sentries());

test('checks a recording, with each warning once', async () => {
  const { format, ...rest } = JSON.parse(sentries());
  const utf16 = write('run16', Buffer.from(`\ufeff${JSON.stringify({ ...rest, format })}`, 'utf16le'));
  const large = write('large', sentries() + ' '.repeat(17 * 1024 * 1024));
  for (const path of [recording, utf16, large]) {
    expect((await ticktree('check', path)).out).toBe(`${path}: ok (recording, 2 trees, ticks 0 to 4, 1 warning)\n`);
  }
  const cut = await ticktree('check', write('cut', sentries().slice(0, -40)));
  expect(cut).toMatchObject({ code: 1, err: expect.stringContaining('cut short') });
  expect((await ticktree('check', write('empty', ''))).err).toContain('The file is empty');
  const lookalike = write('like', own({ type: 'game.save', params: { format } }));
  expect((await ticktree('check', lookalike)).out).toContain('ok (ticktree');
});

test('prints a recording, or one tree of it at a tick', async () => {
  expect((await ticktree('print', recording)).out).toMatch(
    /^\[Ann\] Sentry: running at 2.00 s[^]*aborted by[^]*\[Bob\]/,
  );
  const { out } = await ticktree('print', recording, '--tree', 'Ann', '--tick', '2');
  expect(out).toContain('idle "Patrol"  running');
  expect(out).not.toContain('Bob');
});

test('convert replaces a file only when forced, and never with a bad tree', async () => {
  const out = write('out', 'mine');
  expect(await ticktree('convert', mdsl, '--out', out)).toMatchObject({
    code: 2,
    err: expect.stringContaining('--force'),
  });
  expect(await ticktree('convert', write('other', '{}'), '--out', out, '--force')).toMatchObject({ code: 1 });
  expect(readFileSync(out, 'utf8')).toBe('mine');
  expect(await ticktree('convert', mdsl, '--out', out, '--force')).toMatchObject({ code: 0, out: '' });
  expect(loadTree(readFileSync(out)).tasks.length).toBeGreaterThan(2);
});

test.each([
  [[], 'Usage'],
  [['chek'], 'Did you mean "check"?'],
  [['check'], 'one or more files'],
  [['print', mdsl, mdsl], 'one file'],
  [['print', mdsl, '--wat'], '--wat'],
  [['print', mdsl, '--format', 'svg'], 'outline, mermaid'],
  [['print', mdsl, '--tick', '1'], 'Only a recording'],
  [['print', recording, '--tick', '5'], 'ticks 0 to 4'],
  [['print', recording, '--tree', 'Anne'], 'Did you mean "Ann"?'],
  [['print', recording, '--format', 'mermaid'], 'only as an outline'],
  [['convert', recording], 'ticktree view'],
  [['view', recording, '--port', '70000'], '0 to 65535'],
  [['view', join(folder, 'none')], 'no such file'],
  [['check', folder], 'it is a folder'],
  [['check', join(folder, 'none')], 'no such file'],
])('exits with 2 for case %#', async (args, message) => {
  expect(await ticktree(...args)).toEqual({ code: 2, out: '', err: expect.stringContaining(message) });
});

test('has help and a version', async () => {
  expect(await ticktree('--version')).toEqual({ code: 0, out: `${version}\n`, err: '' });
  expect((await ticktree('--help')).out).toMatch(/check FILES[^]*print FILE[^]*convert FILE/);
  expect((await ticktree('convert', '-h')).out).toContain('--force');
});

test('reads the standard input, and ends quietly when its reader does', async () => {
  const child = spawn(process.execPath, ['--import', 'tsx', 'src/tools/cli/main.ts', 'print', '-']);
  let err = '';
  child.stderr.on('data', (text) => (err += text));
  child.stdout.once('data', () => child.stdout.destroy());
  child.stdin.end(`root { sequence { ${'action [Walk] '.repeat(30_000)} } }`);
  expect([(await once(child, 'close'))[0], err]).toEqual([0, '']);
});
