import { defineConfig } from 'vite';
import { sourceAliases } from '../../scripts/source-aliases.js';

export default defineConfig({ resolve: { alias: sourceAliases }, server: { host: '127.0.0.1' } });
