// The modules that stand for one tree file. They are virtual, since Vite would read any id that ends in .json as JSON.
import { sep } from 'node:path';

/**
 * - `entry`: what the game imports.
 * - `shared`: what the tasks import in its place, if they take only keys. It does not import them, so there is no circle.
 * - `keys`: the variables and events, made without the tasks.
 * - `compiled`: the compiler's module.
 */
export type Part = 'entry' | 'shared' | 'keys' | 'compiled';

export const TREE_FILE = /\.tree\.json$/;

const ID = /^\0ticktree:(entry|shared|keys|compiled):(.+)\.js$/;

export function idOf(part: Part, file: string): string {
  return `\0ticktree:${part}:${file}.js`;
}

export function parseId(id: string | undefined): { readonly part: Part; readonly file: string } | undefined {
  const match = ID.exec(id ?? '');
  return match ? { part: match[1] as Part, file: match[2] } : undefined;
}

/** Vite writes every path with forward slashes. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

export function withoutQuery(id: string): string {
  return id.replace(/\?.*$/s, '');
}
