// Loads the tree that is to be compiled, and holds it to all that `ticktree check` does.
import { resolve } from 'node:path';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import { LoadError, type Problem } from '../../data/input/load-error';
import { openTree } from '../../data/open-tree';
import { viewOf } from '../../debug/view/tree-view';
import { isSurelyWrong, warningsOf } from '../../debug/warnings/find-warnings';
import { readBytes } from '../disk/read-write';
import { globalsOfFiles } from '../disk/known-globals';
import type { CompileOptions } from './options';

export interface ReadTree {
  readonly definition: TreeDefinition;
  /** Absolute paths of every tree file that was read. */
  readonly files: readonly string[];
  readonly warnings: readonly Problem[];
}

/** The loader's advice for a type or a function that it does not know, which is for a caller of `loadTree`. */
const PASS_A_REGISTRY =
  /(add its class to the registry|Use registry\.add\(name, function\)), and pass \{ registry \}\.$/;

export async function readForCompiling(file: string, options: CompileOptions): Promise<ReadTree> {
  const { keysOnly, tasks, globals = [] } = options;
  const files = new Set<string>();
  const read = (path: string): Promise<Uint8Array> => {
    files.add(resolve(path));
    return readBytes(resolve(path));
  };
  const bytes = await read(file);
  if (bytes.length === 0) throw new LoadError([{ file, message: 'The file is empty.' }]);

  const found: Problem[] = [];
  const { format, definition } = await openTree(bytes, {
    file,
    registry: tasks?.module.registry,
    unknown: keysOnly ? 'keep' : 'error',
    globals: new Map([...Array.from(await globalsOfFiles([file])), ...Array.from(globals)]),
    resolve: (_ref, _from, path) => read(path),
    onWarning: (warning) => found.push(warning),
  }).catch((error: unknown) => {
    throw error instanceof LoadError ? new LoadError(error.problems.map(withOwnAdvice)) : error;
  });
  if (format !== 'ticktree') {
    const importer = format === 'mdsl' ? 'importMdsl' : 'importBehavior3';
    const message = `Only ticktree files can be compiled, and this is ${format}. Load it with ${importer}.`;
    throw new LoadError([{ file, message }]);
  }
  // The tree's own module is the place for its mistakes.
  if (keysOnly) return { definition, files: Array.from(files), warnings: [] };

  for (const { code, path, message } of warningsOf(viewOf(definition), {})) {
    found.push({ file, path, message, ...(isSurelyWrong(code) && { severity: 'error' }) });
  }
  const errors = found.filter(({ severity }) => severity);
  if (errors.length > 0) throw new LoadError(errors);
  return { definition, files: Array.from(files), warnings: found };
}

function withOwnAdvice(problem: Problem): Problem {
  const message = problem.message.replace(PASS_A_REGISTRY, (advice) =>
    advice.startsWith('Use') ? 'Export it from your tasks module.' : 'export its class from your tasks module.',
  );
  return { ...problem, message };
}
