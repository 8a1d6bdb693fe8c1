import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/source-aliases.js';

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    include: ['{test,examples,demo}/**/*.test.ts'],
    exclude: ['test/browser'],
    testTimeout: 60_000,
  },
});
