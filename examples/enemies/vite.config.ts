import { defineConfig } from 'vite';
// A game imports the plugin from 'ticktree/vite', and needs no alias. These run the library's source.
import { sourceAliases } from '../../scripts/source-aliases.js';
import { ticktree } from '../../scripts/source-plugin.js';

export default defineConfig({
  plugins: [ticktree({ tasks: './tasks.ts' })],
  resolve: { alias: sourceAliases },
  // A program for Node, and not a page.
  build: {
    ssr: 'main.ts',
    outDir: '../../node_modules/.cache/enemies',
    emptyOutDir: true,
    rolldownOptions: { output: { entryFileNames: 'main.mjs' } },
  },
});
