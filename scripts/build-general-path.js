// Bundles the main entry without the engine's short cuts, for suites that take a built file: `node scripts/build-general-path.js <file>`.
import { build } from 'esbuild';
import { withoutShortCutsPlugin } from './source-aliases.js';

await build({
  entryPoints: ['src/index.ts'],
  outfile: process.argv[2],
  bundle: true,
  format: 'esm',
  plugins: [withoutShortCutsPlugin],
});
