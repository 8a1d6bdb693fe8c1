// Each module of the runtime is built into a file of its own. A game's bundler drops a file that the game does not use,
// but within one file it must keep every class that has a static field, since setting the field might have an effect.
import { posix, relative, sep } from 'node:path';
import { buildSync } from 'esbuild';
import { entrySources } from './entries.js';

/** These are bundled into their entries, together with the libraries that they use. */
const BUNDLED = /^src\/(data|debug|testing|tools)\//;

/** What each module imports at run time, with paths resolved. A module of nothing but types is not among them. */
const { inputs } = buildSync({
  entryPoints: Object.values(entrySources),
  bundle: true,
  packages: 'external',
  external: ['*.css?inline'],
  format: 'esm',
  outdir: 'dist',
  write: false,
  metafile: true,
}).metafile;

/** The name in dist/ of each source file that is built on its own. */
const names = new Map([
  ...Object.keys(inputs)
    .filter((source) => !BUNDLED.test(source))
    .map((source) => [source, source.replace(/^src\/|\.ts$/g, '')]),
  ...Object.entries(entrySources).map(([name, source]) => [source, name]),
]);

/** The entries and the modules that stay apart, as tsup's `entry`. */
export const moduleSources = Object.fromEntries([...names].map(([source, name]) => [name, source]));

/** An esbuild plugin. An import of a module that stays apart is kept, and leads to that module's built file. */
export const keepModules = {
  name: 'keep-modules',
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ path, importer }) => {
      const from = relative('.', importer).replaceAll(sep, '/');
      const target = inputs[from]?.imports.find(({ original }) => original === path)?.path;
      if (!names.has(target) || BUNDLED.test(target)) return undefined;
      // Bundled code ends up at the top of dist/.
      const built = posix.relative(posix.dirname(names.get(from) ?? '.'), `${names.get(target)}.js`);
      return { path: built.startsWith('.') ? built : `./${built}`, external: true, sideEffects: false };
    });
  },
};
