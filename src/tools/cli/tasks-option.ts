import { realpath, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { isPlainObject } from '../../runtime/common/plain-data';
import { messageOf, quote } from '../../runtime/common/text';
import type { KnownGlobals } from '../../data/files/file-reading';
import type { TaskRegistry } from '../../data/files/task-registry';
import { readTaskModule, type TaskModule } from '../compile/task-module';
import { globalsOfExports } from '../disk/known-globals';
import { UsageError } from '../disk/usage-error';
import { type Option } from './command';
import { allowTreeImports } from './tree-imports';

export const TASKS_OPTION: Option = {
  value: 'MODULE',
  help: 'Run this module, and use the classes and functions that it exports, or its TaskRegistry.',
};

const TYPESCRIPT = /\.[cm]?tsx?$/i;
/** A Node that strips types still stops at enums, and at imports without an extension. */
const NEEDS_LOADER = /^ERR_(UNKNOWN_FILE_EXTENSION|MODULE_NOT_FOUND|UNSUPPORTED_|INVALID_TYPESCRIPT)/;
const USE_TSX =
  'This Node may not be able to load it as TypeScript. Install tsx (npm install --save-dev tsx), and run "npx tsx node_modules/ticktree/dist/cli.js …" or set NODE_OPTIONS="--import tsx".';

/** The exports of the module. It runs only the first time. */
export async function importTasks(path: string): Promise<Record<string, unknown>> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw cannotLoad(path, found ? 'it is not a file.' : 'there is no such file.');
  allowTreeImports();
  try {
    return exportsOf(await import(/* @vite-ignore */ pathToFileURL(path).href), await realpath(path));
  } catch (error) {
    const { code = '', name } = (error ?? {}) as NodeJS.ErrnoException;
    const needsLoader = TYPESCRIPT.test(path) && (NEEDS_LOADER.test(code) || name === 'SyntaxError');
    throw cannotLoad(path, `${messageOf(error)}${needsLoader ? `\n${USE_TSX}` : placeOf(error)}`);
  }
}

/** Its classes and its registry are made by the user's copy of the library, and not by the one bundled in this command. */
export async function loadTaskModule(path: string): Promise<TaskModule> {
  const exports = await importTasks(path);
  try {
    return readTaskModule(exports);
  } catch (error) {
    throw cannotLoad(path, messageOf(error));
  }
}

export async function loadTasks(path: string | undefined): Promise<TaskRegistry | undefined> {
  return path === undefined ? undefined : (await loadTaskModule(path)).registry;
}

export async function globalsOfModule(path: string | undefined): Promise<KnownGlobals> {
  return path === undefined ? new Map() : globalsOfExports(await importTasks(path), path);
}

/** Node puts the exports of a CommonJS module inside its default one, and finds only some of their names. */
function exportsOf(module: Record<string, unknown>, path: string): Record<string, unknown> {
  const inner = module.default as Record<string, unknown> | null | undefined;
  if (!isPlainObject(inner)) return module;
  const isCommonJs = inner.__esModule || createRequire(path).cache[path]?.exports === inner;
  return isCommonJs ? inner : module;
}

function cannotLoad(path: string, reason: string): UsageError {
  return new UsageError(`Cannot load the tasks of ${quote(path)}: ${reason}`);
}

/** The first line of the stack that is in the user's own code. */
function placeOf(error: unknown): string {
  const lines = String((error as Error | undefined)?.stack).split('\n');
  const line = lines.find((text) => /^\s+at .*:\d+/.test(text) && !/node:|node_modules/.test(text));
  return line === undefined || line.includes(import.meta.url) ? '' : `\n${line}`;
}
