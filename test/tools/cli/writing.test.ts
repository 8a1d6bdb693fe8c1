import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, symlinkSync } from 'node:fs';
import { build } from 'esbuild';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { clientOf } from '../../../src/tools/editor/files/client';
import { bundleWs } from '../../../scripts/bundle-ws.js';
import { draftOf, project } from './edit-support';
import { own, ticktree, write } from './support';

const SMALL = own({ type: 'idle' });
const LARGE = own({ type: 'idle', comment: 'x'.repeat(20_000) });
const FORCE = ['convert', 'in.json', '--out', 'out.json', '--force'];

let command;
beforeAll(async () => {
  // The command looks for the package's files around itself.
  write('package/package.json', '{}');
  command = write('package/dist/cli.mjs', '');
  const options = { bundle: true, format: 'esm', platform: 'node', mainFields: ['module', 'main'] } as const;
  await build({ ...options, entryPoints: ['src/tools/cli/main.ts'], outfile: command, plugins: [bundleWs] });
});

/** Runs the command after a script that can replace the functions of `fs`, which is `node:fs/promises`. */
function runAfter(disk, script, ...args) {
  const path = write(
    'first.cjs',
    `const fs = require('fs/promises'); ${script}; require('module').syncBuiltinESMExports();`,
  );
  return spawnSync(process.execPath, ['-r', path, command, ...args], { cwd: disk.at(''), encoding: 'utf8' });
}

const failing = (name, code, times) => `{
  const real = fs.${name};
  let left = ${times};
  fs.${name} = (...args) => left-- > 0 ? Promise.reject(Object.assign(new Error(), { code: '${code}' })) : real(...args);
}`;

// A limit on the size of files makes the system write only a part, as a full disk does.
describe.skipIf(process.platform === 'win32')('when only a part of a file fits', () => {
  const limited = (line) => ['-c', `ulimit -f 8; exec "$0" "$1" ${line}`, process.execPath, command];
  const run = (disk, line) => spawnSync('sh', limited(line), { cwd: disk.at(''), encoding: 'utf8' });

  test.each(['--out out.json --force', '--out new.json', '--out new.json --force'])(
    'convert %s fails and changes nothing',
    (options) => {
      const disk = project({ 'in.json': LARGE, 'out.json': 'old' });
      const { status, stderr } = run(disk, `convert in.json ${options}`);
      expect([status, disk.names(), disk.text('out.json')]).toEqual([2, ['in.json', 'out.json'], 'old']);
      expect(stderr).toMatch(/Cannot write ".*json": it would be larger/);
    },
  );

  test.each([
    [LARGE, 2, /Cannot write the output/],
    [SMALL, 0, /^$/],
  ])('redirected output fails only if it is cut off (%#)', (tree, code, message) => {
    const { status, stderr } = run(project({ 'in.json': tree }), 'convert in.json > out.json');
    expect([status, stderr]).toEqual([code, expect.stringMatching(message)]);
  });

  test('the editor keeps the old file and the older draft, and says so', async () => {
    const disk = project({ 'a.json': SMALL });
    const env = { ...process.env, TICKTREE_STATE_DIR: disk.at('.state') };
    const child = spawn('sh', limited('edit a.json --no-open --port 0'), { cwd: disk.at(''), env });
    onTestFinished(() => void child.kill());
    const call = clientOf(String(await once(child.stdout, 'data')).trim());
    const { folder } = await call('session', {});
    const { stamp } = await call('read', { path: 'a.json' });
    await call('changeDraft', { keep: draftOf(folder, 1) });

    await expect(call('changeDraft', { keep: draftOf(folder, 2, LARGE) })).rejects.toThrow('Cannot write');
    await expect(call('save', { path: 'a.json', base: stamp, data: LARGE })).rejects.toThrow('Cannot write "a.json"');
    await expect(call('save', { path: 'b.json', base: null, data: LARGE })).rejects.toThrow('Cannot write "b.json"');
    expect([disk.names(), disk.json('a.json')]).toEqual([['.state', 'a.json'], SMALL]);
    expect(disk.names('.state/drafts')).toEqual(['a.1.json']);
    expect(await call('drafts', { known: [] })).toEqual([draftOf(folder, 1)]);
  });
});

test.each([
  ['rename', 'EPERM'],
  ['rename', 'EACCES'],
  ['rename', 'EBUSY'],
  ['open', 'EMFILE'],
])('a %s that fails with %s for a moment is tried again', (name, code) => {
  const disk = project({ 'in.json': SMALL, 'out.json': 'old' });
  const { status } = runAfter(disk, failing(name, code, 3), ...FORCE);
  expect([status, disk.names(), disk.json('out.json').root.type]).toEqual([0, ['in.json', 'out.json'], 'idle']);
});

test('a file that stays locked is left as it was', () => {
  const disk = project({ 'in.json': SMALL, 'out.json': 'old' });
  const { status, stderr } = runAfter(disk, failing('rename', 'EBUSY', Infinity), ...FORCE);
  expect([status, disk.names(), disk.text('out.json')]).toEqual([2, ['in.json', 'out.json'], 'old']);
  expect(stderr).toContain('another program has it locked');
});

test('a new file is written on a file system without links', () => {
  const disk = project({ 'in.json': SMALL });
  const { status } = runAfter(disk, failing('link', 'EPERM', Infinity), ...FORCE);
  expect([status, disk.names(), disk.json('out.json').root.type]).toEqual([0, ['in.json', 'out.json'], 'idle']);
});

test.skipIf(process.platform === 'win32')('Ctrl+C in the middle of a write leaves only the old file', () => {
  const disk = project({ 'in.json': SMALL, 'out.json': 'old' });
  const script = `fs.rename = () => new Promise((done) => (process.kill(process.pid, 'SIGINT'), setTimeout(done, 30000)))`;
  const { status } = runAfter(disk, script, ...FORCE);
  expect([status, disk.names(), disk.text('out.json')]).toEqual([130, ['in.json', 'out.json'], 'old']);
});

test.each([
  ['a file', { 'real/out.json': 'old' }],
  ['no file yet', { 'real/other.json': 'old' }],
])('only --force writes through a link to %s', async (_, files) => {
  const disk = project({ 'in.json': SMALL, ...files });
  symlinkSync('real/out.json', disk.at('link.json'));
  const args = ['convert', disk.at('in.json'), '--out', disk.at('link.json')];
  expect((await ticktree(...args)).err).toContain('Add --force');
  expect((await ticktree(...args, '--force')).code).toBe(0);
  expect([lstatSync(disk.at('link.json')).isSymbolicLink(), disk.json('real/out.json').root.type]).toEqual([
    true,
    'idle',
  ]);
});
