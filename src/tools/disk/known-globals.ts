// The globals that the tools can know of without running the game: those of tree files, and of the module of tasks.
import { stat } from 'node:fs/promises';
import { isKey } from '../../runtime/blackboard/variable';
import { isObject, isPlainObject } from '../../runtime/common/plain-data';
import type { KnownGlobals } from '../../data/files/file-reading';
import { pathsReferredBy } from '../editor/files/referred-paths';
import type { FileData } from '../editor/protocol';
import { readBytes } from './read-write';
import { claimsFormat, parseFile } from './file-data';

/** The names that a file, or an inline tree in it, declares global. */
export function globalsIn(data: FileData): string[] {
  const declared = isPlainObject(data.variables) ? Object.entries(data.variables) : [];
  const names = declared.filter(([, entry]) => isPlainObject(entry) && entry.scope === 'global').map(([name]) => name);
  const below = (value: unknown): string[] =>
    Object.entries(isObject(value) ? value : {}).flatMap(([key, member]) =>
      (key === 'tree' || key === '$tree') && isPlainObject(member) ? globalsIn(member) : below(member),
    );
  return [...names, ...below(data)];
}

/** The global keys that the module at `path` exports, by themselves or as the members of an object. */
export function globalsOfExports(exports: Record<string, unknown>, path: string): KnownGlobals {
  const withMembers = (value: unknown): unknown[] =>
    isPlainObject(value) ? [value, ...Object.values(value)] : [value];
  // A key may be two levels in, as in `export default { variables }`.
  const exported = Object.values(exports).flatMap(withMembers).flatMap(withMembers);
  return new Map(exported.filter(isKey).flatMap(({ name, scope }) => (scope === 'global' ? [[name, path]] : [])));
}

/** Those of these files and of all that they refer to. */
export async function globalsOfFiles(files: readonly string[]): Promise<KnownGlobals> {
  const globals = new Map<string, string>();
  const paths = new Set(files.filter((path) => path !== '-'));
  for (const path of paths) {
    // The check of a file says why it cannot be read.
    const data = await treeDataAt(path).catch(() => undefined);
    if (!data) continue;
    for (const name of globalsIn(data)) if (!globals.has(name)) globals.set(name, path);
    for (const referred of pathsReferredBy(path, data)) paths.add(referred);
  }
  return globals;
}

async function treeDataAt(path: string): Promise<FileData | undefined> {
  // A pipe can be read only once, and that is left to its check.
  if (!(await stat(path)).isFile()) return undefined;
  const bytes = await readBytes(path);
  return claimsFormat(bytes, path) ? parseFile(bytes, path).data : undefined;
}
