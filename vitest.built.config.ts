// Runs the tests of the public entries on the build, whose internal members have short names.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';
import { entries } from './scripts/entries.js';

const files = globSync('test/{runtime,persistence,compatibility,spatial,data,debug,testing}/**/*.test.ts', {
  // These draw thousands of random trees, and the others reach the same code.
  ignore: ['**/{agreement,any-tick,combinations,mispredictions,random-*,*-random,sleeping}.test.ts'],
});

export default defineConfig({
  resolve: {
    alias: entries.map(({ specifier, files }) => ({
      find: new RegExp(`^${specifier}$`),
      replacement: resolve(files.import.default),
    })),
  },
  test: {
    include: files.filter((path) => !/\/(src|scripts)\//.test(readFileSync(path, 'utf8'))),
    testTimeout: 60_000,
    isolate: false,
    server: { deps: { external: [/\/dist\//] } },
  },
});
