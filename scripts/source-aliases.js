import { fileURLToPath } from 'node:url';

const source = fileURLToPath(new URL('../src', import.meta.url));

/** Has Vite take `ticktree` and its entries from the source, so that tests and the demo need no build. */
export const sourceAliases = [
  { find: /^ticktree$/, replacement: `${source}/index.ts` },
  { find: /^ticktree\/core$/, replacement: `${source}/core.ts` },
  { find: /^ticktree\/(inspector|serve|vite|hot)$/, replacement: `${source}/tools/$1/index.ts` },
  { find: /^ticktree\/rollback$/, replacement: `${source}/persistence/rollback/index.ts` },
  { find: /^ticktree\/compiled$/, replacement: `${source}/data/compiled/index.ts` },
  { find: /^ticktree\/(\w+)$/, replacement: `${source}/$1/index.ts` },
];

/** Turns the engine's short cuts off. */
export const withoutShortCuts = {
  find: /^.*\/short-cuts-switch$/,
  replacement: fileURLToPath(new URL('../test/support/no-short-cuts.ts', import.meta.url)),
};

/** The same for esbuild. */
export const withoutShortCutsPlugin = {
  name: 'no short cuts',
  setup: (build) => build.onResolve({ filter: withoutShortCuts.find }, () => ({ path: withoutShortCuts.replacement })),
};
