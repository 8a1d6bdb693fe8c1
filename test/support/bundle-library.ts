import { build } from 'esbuild';
import { entrySources } from '../../scripts/entries.js';
import { inlineCss } from '../../scripts/inline-css.js';

/** Bundles these entries from the source into `outdir`, as `index.js`, `core.js` and so on. They share one copy of each class. */
export async function bundleLibrary(names: readonly (keyof typeof entrySources)[], outdir: string): Promise<void> {
  await build({
    entryPoints: Object.fromEntries(names.map((name) => [name, entrySources[name]])),
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    mainFields: ['module', 'main'],
    plugins: [inlineCss],
  });
}
