import { readFileSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import { transformSync } from 'esbuild';
import * as compiledEntry from 'ticktree/compiled';
import * as core from 'ticktree/core';
import { loadTree } from 'ticktree/data';
import * as spatial from 'ticktree/spatial';
import { compileFile } from '../../../src/tools/compile/compile-file';
import { readTaskModule } from '../../../src/tools/compile/task-module';
import { write } from '../cli/support';

export const fileOf = (root, rest = {}) => ({ format: 'ticktree', version: 1, name: 'T', ...rest, root });

/** Runs a module that may import the three entries and its tasks, and nothing else. */
export function runModule(code, tasks = {}) {
  const modules = { 'ticktree/compiled': compiledEntry, 'ticktree/core': core, 'ticktree/spatial': spatial };
  const require = (name) => (name === './tasks.js' ? Object.assign(tasks, { __esModule: true }) : modules[name]);
  const module = { exports: {} };
  compileFunction(transformSync(code, { format: 'cjs', loader: 'ts' }).code, ['module', 'require'])(module, require);
  return module.exports;
}

/**
 * One file, loaded and compiled. `tasks` are the exports of the tasks module.
 * With `isEarly`, the compiled module runs before that one has, as it does in a circle of imports.
 */
export async function bothWays(content, tasks?, { isEarly = false, language = 'js' } = {}) {
  const file = write('tree.json', content);
  const module = tasks && readTaskModule(tasks);
  const { code } = await compileFile(file, { language, tasks: module && { module, specifier: './tasks.js' } });
  const resolve = (_ref, _from, path) => readFileSync(path);
  const loaded = loadTree(readFileSync(file), { file, resolve, registry: module?.registry });
  const given = Object.fromEntries(
    Object.entries(tasks ?? {}).map(([name, value]) => [name, isEarly ? undefined : value]),
  );
  const { default: compiled, variables, events } = runModule(code, given);
  Object.assign(given, tasks);
  return { loaded, compiled, variables, events, code };
}
