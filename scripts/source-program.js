import { resolve } from 'node:path';
import ts from 'typescript';
import { entrySources } from './entries.js';

/** TypeScript's view of the entries' source, for writing output. It checks no types: `npm run typecheck` does. */
export function sourceProgram(overrides) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, resolve('.'));
  const files = Object.values(entrySources).map((path) => resolve(path));
  return ts.createProgram(files, { ...options, noEmit: false, noCheck: true, rootDir: resolve('src'), ...overrides });
}
