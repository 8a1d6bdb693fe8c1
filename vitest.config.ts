import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/source-aliases.js';

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    include: ['{test,examples,demo}/**/*.test.ts'],
    exclude: ['test/browser'],
    testTimeout: 60_000,
    coverage: {
      // The source of the main entry.
      include: ['src/{base-tasks,blackboard,builder,catalogue,common,definition,engine,manager,reload,saving}/**/*.ts'],
      reporter: ['text-summary'],
      thresholds: { branches: 95 },
    },
  },
});
