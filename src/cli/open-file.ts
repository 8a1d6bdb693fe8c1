import { resolve } from 'node:path';
import type { Problem } from '../data/input/load-error';
import { openTree, type OpenedTree, type OpenOptions } from '../data/open-tree';
import type { Option, Terminal } from './command';
import { readBytes } from './disk';
import { reportWarnings } from './report';

export const TREE_OPTION: Option = { value: 'NAME', help: 'The id or title of a tree in a behavior3 project.' };

/** Loads a file and those that it refers to. Its warnings are printed even if it fails. */
export async function openFile(
  path: string,
  terminal: Terminal,
  options: Pick<OpenOptions, 'tree' | 'checkAll'>,
): Promise<OpenedTree & { warnings: readonly Problem[] }> {
  const warnings: Problem[] = [];
  try {
    const opened = await openTree(await readBytes(path), {
      ...options,
      file: path === '-' ? '<stdin>' : path,
      resolve: (_ref, _from, referred) => readBytes(resolve(referred)),
      onWarning: (warning) => warnings.push(warning),
    });
    return { ...opened, warnings };
  } finally {
    reportWarnings(warnings, terminal);
  }
}
