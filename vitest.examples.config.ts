// Runs the tests of the examples that import tree files. Each needs the plugin, with its own module of tasks.
import { defineConfig } from 'vitest/config';
import { withoutShortCuts } from './scripts/source-aliases.js';

const testTimeout = 60_000;

export default defineConfig({
  test: {
    projects: ['demo', 'enemies'].flatMap((name) => {
      const project = { extends: `examples/${name}/vite.config.ts`, root: `examples/${name}` };
      return [
        { ...project, test: { name, testTimeout } },
        { ...project, resolve: { alias: [withoutShortCuts] }, test: { name: `${name}-general-path`, testTimeout } },
      ];
    }),
  },
});
