import { stat } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { describe, messageOf, quote } from '../../runtime/common/text';
import type { TaskRegistry } from '../../data/files/task-registry';
import { UsageError, type Option } from './command';

export const TASKS_OPTION: Option = {
  value: 'MODULE',
  help: 'Run this module, and use the TaskRegistry that it exports as default or as "registry".',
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
  try {
    return await import(/* @vite-ignore */ pathToFileURL(path).href);
  } catch (error) {
    const { code = '', name } = (error ?? {}) as NodeJS.ErrnoException;
    const needsLoader = TYPESCRIPT.test(path) && (NEEDS_LOADER.test(code) || name === 'SyntaxError');
    throw cannotLoad(path, `${messageOf(error)}${needsLoader ? `\n${USE_TSX}` : placeOf(error)}`);
  }
}

/** The registry is made by the user's copy of the library, and not by the one bundled in this command. */
export async function loadTasks(path: string | undefined): Promise<TaskRegistry | undefined> {
  if (path === undefined) return undefined;
  const module = await importTasks(path);
  // The exports of a CommonJS module are all inside its default one.
  const inner = module.default as Record<string, unknown> | null | undefined;
  const registry = [inner, module.registry, inner?.default, inner?.registry].find(isRegistry);
  if (registry) return registry;
  const given = module.registry ?? inner;
  throw cannotLoad(
    path,
    `it exports ${given === undefined ? 'no registry' : `${describe(given)}, not a TaskRegistry`}. End it with "export default new TaskRegistry().add(…)".`,
  );
}

function cannotLoad(path: string, reason: string): UsageError {
  return new UsageError(`Cannot load the tasks of ${quote(path)}: ${reason}`);
}

function isRegistry(value: unknown): value is TaskRegistry {
  const { nameOf, tasks } = (value ?? {}) as Partial<TaskRegistry>;
  return typeof nameOf === 'function' && Array.isArray(tasks);
}

/** The first line of the stack that is in the user's own code. */
function placeOf(error: unknown): string {
  const lines = String((error as Error | undefined)?.stack).split('\n');
  const line = lines.find((text) => /^\s+at .*:\d+/.test(text) && !/node:|node_modules/.test(text));
  return line === undefined || line.includes(import.meta.url) ? '' : `\n${line}`;
}
