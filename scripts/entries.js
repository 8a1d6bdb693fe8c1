import { readFileSync } from 'node:fs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** The source of each entry point, by the name of its file in dist/. */
export const entrySources = {
  index: 'src/index.ts',
  core: 'src/core.ts',
  rollback: 'src/persistence/rollback/index.ts',
  spatial: 'src/spatial/index.ts',
  data: 'src/data/index.ts',
  compiled: 'src/data/compiled/index.ts',
  debug: 'src/debug/index.ts',
  inspector: 'src/tools/inspector/index.ts',
  serve: 'src/tools/serve/index.ts',
  vite: 'src/tools/vite/index.ts',
  hot: 'src/tools/hot/index.ts',
  testing: 'src/testing/index.ts',
};

/** The package's entry points: what a user imports, a short name, and the built files. */
export const entries = Object.entries(manifest.exports)
  .filter(([, files]) => files.import)
  .map(([path, files]) => ({
    specifier: manifest.name + path.slice(1),
    name: path.slice(2) || manifest.name,
    files,
  }));
