// A game in a temporary folder, for the tests of the Vite plugin.
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type * as Vite from 'vite';
import { afterAll, beforeAll, vi } from 'vitest';
import { ticktree } from 'ticktree/vite';
import { bundleLibrary } from './bundle-library';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const MAJORS = [8, 7] as const;

/** That major of Vite. From now on the plugin's own imports of Vite lead to it too, as they do in a game. */
export async function useVite(major: (typeof MAJORS)[number]): Promise<typeof Vite> {
  for (const entry of ['', '/module-runner']) {
    if (major === 8) vi.doUnmock(`vite${entry}`);
    else vi.doMock(`vite${entry}`, () => import(`vite7${entry}`));
  }
  const vite = await import('vite');
  if (!vite.version.startsWith(`${major}.`)) throw new Error(`This is Vite ${vite.version}, not ${major}.`);
  return vite;
}

export function treeFile(name: string, rest: object): string {
  return JSON.stringify({ format: 'ticktree', version: 1, name, ...rest }, null, 2);
}

export const say = (word: string) => ({ type: 'say', id: 'say', params: { word } });
export const step = (word: string) => treeFile('Step', { root: say(word) });
export const grunt = (speed: number, ref = 'step.json') =>
  treeFile('Grunt', { variables: { speed: { initial: speed } }, root: { type: 'subtree', ref } });

/** It imports the tree that uses it, and reads that tree's keys while it loads. */
export const sayClass = (mark: string) => `import { Action, param } from 'ticktree/core';
import { variables } from './trees/grunt.tree.json';
const { speed } = variables;
export class Say extends Action<{ said: string }> {
  static override readonly meta = { type: 'say' };
  word = param('');
  starts: number = 0;
  override onStart() { this.starts++; }
  override onUpdate() {
    this.agent.said = [this.word.value, this.context.get(speed), this.starts].join(' ') + '${mark}';
    return 'running' as const;
  }
}
`;

const FILES = {
  'tasks.ts': "export { Say } from '@/say';\n",
  'say.ts': sayClass('.'),
  'trees/step.json': step('left'),
  'trees/grunt.tree.json': grunt(1),
  'trees/elite.tree.json': treeFile('Elite', { extends: 'grunt.tree.json' }),
};

/**
 * Gives a test file a folder with the package installed, and a function that makes a game in it. From the source, each
 * game would spend seconds on transforming the library.
 */
export function useProjects() {
  let folder: string;
  beforeAll(async () => {
    folder = await realpath(await mkdtemp(join(tmpdir(), 'ticktree vite-')));
    const outdir = join(folder, 'node_modules/ticktree');
    await bundleLibrary(['index', 'core', 'compiled', 'hot'], outdir);
    const exports = { '.': './index.js', './*': './*.js' };
    await writeFile(
      join(outdir, 'package.json'),
      JSON.stringify({ name: 'ticktree', type: 'module', sideEffects: false, exports }),
    );
  });
  afterAll(() => rm(folder, { recursive: true, force: true }));
  return (files: Record<string, string>) => makeProject(folder, files);
}

async function makeProject(folder: string, files: Record<string, string>) {
  const root = await mkdtemp(join(folder, 'game-'));
  const at = (path: string) => join(root, path);
  async function write(path: string, text: string) {
    await mkdir(dirname(at(path)), { recursive: true });
    await writeFile(at(path), text);
  }
  for (const [path, text] of Object.entries({ ...FILES, ...files })) await write(path, text);
  const config = (): Vite.InlineConfig => ({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [ticktree({ tasks: 'tasks.ts' })],
    resolve: { alias: { '@': root } },
    server: { host: '127.0.0.1', port: 0, fs: { allow: [folder] } },
  });
  return { root, at, write, read: (path: string) => readFile(at(path), 'utf8'), config };
}
