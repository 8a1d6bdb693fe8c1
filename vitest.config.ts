import { defineConfig } from 'vitest/config';
import { nativeLibrary } from './scripts/native-library.js';
import { sourceAliases, withoutShortCuts, withoutShortCutsPlugin } from './scripts/source-aliases.js';

const testTimeout = 60_000;
// Counting branches slows a test down, so coverage leaves out the long searches, which add few.
const LONG_SEARCHES = 'agreement|any-tick|combinations|mispredictions|random-swaps|sleeping';
/** `--mode coverage` runs only these tests, and `--mode rest` all the others. CI runs both, and so each test once. */
const COVERING = `test/{runtime,persistence,compatibility}/**/!(${LONG_SEARCHES}).test.ts`;

export default defineConfig(({ mode }) => {
  const library = {
    include: [mode === 'coverage' ? COVERING : '{test,examples}/**/*.test.ts'],
    // vitest.examples.config.ts runs the two examples that need the Vite plugin.
    exclude: ['test/browser', 'test/tools', 'examples/{demo,enemies}/**', ...(mode === 'rest' ? [COVERING] : [])],
    testTimeout,
    // Loading the library anew for each file is slow. The tools stay isolated: their modules hold drafts and choices.
    isolate: false,
  };
  // Only CI's long runs use it, since a run that watches would keep testing the first copy.
  const native = (...plugins: object[]) => (mode === 'rest' ? [nativeLibrary(plugins)] : []);
  return {
    test: {
      projects: [
        { plugins: native(), resolve: { alias: sourceAliases }, test: { ...library, name: 'default' } },
        // The engine's short cuts may change nothing but its speed, so what runs trees has to pass without them too.
        {
          plugins: native(withoutShortCutsPlugin),
          resolve: { alias: [...sourceAliases, withoutShortCuts] },
          test: { ...library, name: 'general-path', exclude: [...library.exclude, 'test/structure'] },
        },
        {
          plugins: native(),
          resolve: { alias: sourceAliases },
          test: { name: 'tools', include: ['test/tools/**/*.test.ts'], testTimeout },
        },
      ],
      coverage: {
        // The source of the main entry.
        include: ['src/{runtime,persistence}/**/*.ts'],
        reporter: ['text-summary'],
        thresholds: { branches: 95 },
      },
    },
  };
});
