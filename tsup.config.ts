import { rmSync } from 'node:fs';
import { defineConfig, type Options } from 'tsup';
import { bundleWs } from './scripts/bundle-ws.js';
import { buildTools } from './scripts/build-tools.js';
import { compile } from './scripts/compile.js';
import { entrySources } from './scripts/entries.js';
import { inlineCss } from './scripts/inline-css.js';
import { keepModules, moduleSources } from './scripts/keep-modules.js';

const common: Options = {
  target: 'es2022',
  // Both are needed for the CommonJS entries to share one copy of each class.
  splitting: true,
  // No module is imported for its effects. A bare import of a chunk would make users' bundlers warn.
  treeshake: { moduleSideEffects: false },
  // It would list hundreds of files. Errors are still printed.
  silent: true,
  // The `main` of jsonc-parser is UMD, whose inner requires cannot be bundled.
  esbuildOptions(options) {
    options.mainFields = ['module', 'main'];
    // React Native's Babel preset cannot read them.
    options.supported = { 'class-static-blocks': false };
  },
};

// The two builds run side by side, so neither may empty the folder with `clean`.
rmSync('dist', { recursive: true, force: true });

export default defineConfig([
  {
    ...common,
    format: 'esm',
    entry: moduleSources,
    esbuildPlugins: [keepModules, compile, inlineCss, bundleWs],
  },
  {
    ...common,
    format: 'cjs',
    entry: entrySources,
    esbuildPlugins: [compile, inlineCss, bundleWs],
    onSuccess: buildTools,
  },
]);
