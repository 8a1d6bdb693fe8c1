// Vitest turns each import into a getter, which makes the random tests take more than half as long again. With this, Node
// itself loads the library, from a copy that is made when the run starts. So it suits neither watching nor coverage.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';

/** A Vite plugin. The tools stay with Vite. So does an import with a query, such as `../src/index?second`, and all that it imports. */
export function nativeLibrary(esbuildPlugins = []) {
  const sources = globSync('src/**/*.ts', { ignore: ['src/tools', '**/*.d.ts'], absolute: true });
  const copies = new Map();
  return {
    name: 'native-library',
    enforce: 'pre',
    async configResolved() {
      // Vitest leaves what is in node_modules to Node.
      mkdirSync('node_modules/.cache', { recursive: true });
      const outdir = mkdtempSync('node_modules/.cache/library-');
      process.on('exit', () => rmSync(outdir, { recursive: true, force: true }));
      await build({
        entryPoints: sources,
        outdir,
        outExtension: { '.js': '.mjs' },
        bundle: true,
        splitting: true,
        format: 'esm',
        mainFields: ['module', 'main'],
        sourcemap: true,
        plugins: esbuildPlugins,
      });
      for (const path of sources) copies.set(path, resolve(outdir, relative('src', path).replace(/ts$/, 'mjs')));
    },
    async resolveId(source, importer) {
      if (copies.has(importer?.split('?')[0])) return undefined;
      const found = await this.resolve(source, importer);
      return copies.get(found?.id) ?? found;
    },
  };
}
