import { defineConfig } from 'vite';
// A game imports the plugin from 'ticktree/vite', and needs no alias. These run the library's source.
import { sourceAliases } from '../../scripts/source-aliases.js';
import { ticktree } from '../../scripts/source-plugin.js';

export default defineConfig({
  plugins: [ticktree({ tasks: './tasks.ts' })],
  resolve: { alias: sourceAliases },
  server: {
    host: '127.0.0.1',
    // Otherwise a half-written file may be read, and the second of two quick saves missed.
    watch: { awaitWriteFinish: { stabilityThreshold: 50, pollInterval: 10 } },
  },
});
