import { build } from 'esbuild';
import { bundleWs } from './bundle-ws.js';
import { compile } from './compile.js';
import { inlineCss } from './inline-css.js';

// The `main` of jsonc-parser is UMD, whose inner requires cannot be bundled.
const common = {
  bundle: true,
  format: 'esm',
  target: 'es2022',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
  plugins: [compile, inlineCss],
};

/** Bundles the `ticktree` command, and the scripts of the pages that it and `serveInspector` serve. */
export async function buildTools() {
  await Promise.all([
    build({
      ...common,
      entryPoints: ['src/tools/cli/main.ts'],
      outfile: 'dist/cli.js',
      platform: 'node',
      plugins: [...common.plugins, bundleWs],
    }),
    build({
      ...common,
      entryPoints: {
        viewer: 'src/tools/viewer/main.ts',
        editor: 'src/tools/editor/main.tsx',
        live: 'src/tools/viewer/live.ts',
      },
      outdir: 'dist/pages',
      minify: true,
    }),
  ]);
}
