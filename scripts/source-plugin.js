// The Vite plugin, made from the source, so that the examples need no build. Vite would bundle it with a config file, but
// without tsconfig.json, and with a warning for each import that has no extension.
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

// From here it finds Vite.
const bundle = new URL(`../node_modules/.cache/plugin-${randomUUID()}.mjs`, import.meta.url);

buildSync({
  entryPoints: [fileURLToPath(new URL('../src/tools/vite/index.ts', import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  external: ['vite', 'ws'],
  // The editor finds its page in dist/ from there.
  define: { 'import.meta.url': JSON.stringify(new URL('../src/tools/server/page-routes.ts', import.meta.url).href) },
});

/** @type {typeof import('../src/tools/vite')} */
export const { ticktree } = await import(bundle.href).finally(() => rmSync(bundle));
