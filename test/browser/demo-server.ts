import { cp, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createServer, type Alias } from 'vite';
import { bundleLibrary } from '../support/bundle-library';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

export interface DemoServer {
  url: string;
  /** The copy's guard.tree.json. What is written to it reaches the open pages. */
  guardFile: string;
  /** The copy's tasks.ts, of which the same holds. */
  tasksFile: string;
  /** Stops the server, and deletes the copy. */
  close(): Promise<void>;
}

/** Bundles the entries that the demo and its compiled tree import, and returns the aliases that lead to them. */
async function aliasesToBundle(outdir: string): Promise<Alias[]> {
  await bundleLibrary(['index', 'core', 'compiled', 'spatial', 'hot', 'inspector'], outdir);
  return [
    { find: /^ticktree$/, replacement: `${outdir}/index.js` },
    { find: /^ticktree\/(\w+)$/, replacement: `${outdir}/$1.js` },
  ];
}

/**
 * Serves a temporary copy of the demo on a free loopback port, with the demo's own Vite settings.
 * With `isBundled`, a page loads some 60 modules in place of 500, and opens several seconds sooner.
 */
export async function startDemo({ isBundled = false } = {}): Promise<DemoServer> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'ticktree-demo-')));
  const root = join(folder, 'demo');
  await cp(join(REPOSITORY, 'examples/demo'), root, { recursive: true });
  await cp(join(REPOSITORY, 'tsconfig.json'), join(folder, 'tsconfig.json'));
  const server = await createServer({
    root,
    configFile: join(REPOSITORY, 'examples/demo/vite.config.ts'),
    cacheDir: join(folder, 'cache'),
    logLevel: 'warn',
    resolve: { alias: isBundled ? await aliasesToBundle(join(folder, 'library')) : [] },
    server: {
      port: 0,
      fs: { allow: [folder, REPOSITORY] },
      // An edit of the library's source would reload the page in the middle of a test.
      watch: { ignored: [join(REPOSITORY, '**')] },
    },
  });
  await server.listen();
  return {
    url: server.resolvedUrls!.local[0],
    guardFile: join(root, 'guard.tree.json'),
    tasksFile: join(root, 'tasks.ts'),
    async close() {
      await server.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
