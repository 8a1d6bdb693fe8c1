import { resolve } from 'node:path';
import ts from 'typescript';

/**
 * TypeScript's view of the source, for writing output. It checks no types: `npm run typecheck` does.
 * `texts` stand in for the files at their paths.
 */
export function sourceProgram(overrides, texts = new Map()) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const parsed = ts.parseJsonConfigFileContent({ ...config, include: ['src'] }, ts.sys, resolve('.'));
  const options = { ...parsed.options, noEmit: false, noCheck: true, rootDir: resolve('src'), ...overrides };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  return ts.createProgram(parsed.fileNames, options, host);
}
