// Lets a module of tasks import the `variables` and `events` of a `*.tree.json`, as it can under the Vite plugin.
import { readFileSync } from 'node:fs';
import * as nodeModule from 'node:module';
import { sep } from 'node:path';
import { event } from '../../runtime/blackboard/event';
import { loadTree } from '../../data/files/load-tree';
import { Source } from '../../data/input/source';
import { eventNamesOf } from '../compile/types';

const EXPORTS_OF = 'ticktree.exportsOfTree';

/**
 * Node runs these in a thread of their own, so the module that they write asks this thread for the keys. A CommonJS module
 * that another hook has compiled, such as that of tsx, sends its `require` here too, and must get CommonJS back.
 */
const HOOKS = `
import { fileURLToPath } from 'node:url';
const commonJs = new Set();
const isTree = (url) => url.startsWith('file:') && new URL(url).pathname.endsWith('.tree.json');

export async function resolve(specifier, context, next) {
  const found = await next(specifier, context);
  return isTree(found.url) && commonJs.has(context.parentURL) ? { ...found, url: found.url + '#require' } : found;
}

export async function load(url, context, next) {
  if (!isTree(url)) {
    const loaded = await next(url, context);
    if (loaded.format === 'commonjs') commonJs.add(url);
    return loaded;
  }
  const tree = 'globalThis[Symbol.for("${EXPORTS_OF}")](' + JSON.stringify(fileURLToPath(url)) + ')';
  if (url.endsWith('#require')) return { format: 'commonjs', source: 'module.exports = ' + tree, shortCircuit: true };
  const source = 'const tree = ' + tree + '; export const { variables, events } = tree; export default tree.default;';
  return { format: 'module', source, shortCircuit: true };
}`;

/** From now on, both `import` and `require` give a tree file's keys. */
export function allowTreeImports(): void {
  if (Symbol.for(EXPORTS_OF) in globalThis) return;
  Reflect.set(globalThis, Symbol.for(EXPORTS_OF), exportsOfTree);
  // Node has it from 20.6.
  nodeModule.register?.(`data:text/javascript,${encodeURIComponent(HOOKS)}`);
  // Any other `require` passes no hook.
  const { extensions } = nodeModule.createRequire(process.execPath);
  const loadJson = extensions['.json'];
  extensions['.json'] = (module, path) =>
    path.endsWith('.tree.json') ? void (module.exports = exportsOfTree(path)) : loadJson(module, path);
}

/** The definition is made from the tasks, and so after them. The default export is the file's data in its place. */
function exportsOfTree(path: string): object {
  const file = path.replaceAll(sep, '/');
  const bytes = readFileSync(file);
  const definition = loadTree(bytes, { file, unknown: 'keep', resolve: (_ref, _from, part) => readFileSync(part) });
  return {
    __esModule: true,
    default: new Source(bytes, file).json(),
    variables: Object.fromEntries(definition.variables.map((key) => [key.name, key])),
    events: Object.fromEntries(eventNamesOf(definition).map((name) => [name, event(name)])),
  };
}
