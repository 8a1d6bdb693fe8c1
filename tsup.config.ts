import { defineConfig, type Options } from 'tsup';

// The `main` of jsonc-parser is UMD, whose inner requires cannot be bundled.
const esbuildOptions: Options['esbuildOptions'] = (options) => {
  options.mainFields = ['module', 'main'];
};

export default defineConfig([
  {
    entry: {
      index: 'src/index.ts',
      spatial: 'src/spatial/index.ts',
      data: 'src/data/index.ts',
      testing: 'src/testing/index.ts',
    },
    format: ['esm', 'cjs'],
    target: 'es2022',
    // Both are needed for the CommonJS entries to share one copy of each class.
    splitting: true,
    treeshake: true,
    // The two builds run at once, so this one must leave the other's file alone.
    clean: ['!cli.js'],
    esbuildOptions,
    dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
  },
  { entry: { cli: 'src/cli/main.ts' }, format: 'esm', target: 'es2022', splitting: false, esbuildOptions },
]);
