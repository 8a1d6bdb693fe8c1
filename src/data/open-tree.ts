import { isRecord } from '../runtime/common/plain-data';
import type { TreeDefinition } from '../runtime/definition/tree-definition';
import { Importer } from './behavior3/importer';
import { isNestedFormat, NESTED_FORMAT } from './behavior3/nested-format';
import { isBehavior3 } from './behavior3/project';
import { StandIns } from './behavior3/stand-ins';
import type { KnownGlobals } from './files/file-reading';
import { loadAmongGlobals, type LoadTreeOptions } from './files/load-tree';
import { LoadError } from './input/load-error';
import { Source, type TreeInput } from './input/source';
import { importMdsl } from './mdsl/import-mdsl';
import { looksLikeJson } from './mdsl/scanner';

export type TreeFormat = 'ticktree' | 'mdsl' | 'behavior3';

/** `resolve` applies to ticktree files. `registry` and `unknown` also apply to behavior3 nodes that need a class. */
export interface OpenOptions extends LoadTreeOptions {
  /** The id or title of the tree to take from a behavior3 project. */
  tree?: string;
  /** Reports the problems of a project's other trees too. */
  checkAll?: boolean;
  /** In a ticktree file, a variable with one of these names must state its scope. */
  globals?: KnownGlobals;
}

export interface OpenedTree {
  readonly format: TreeFormat;
  readonly definition: TreeDefinition;
}

/**
 * Loads a tree of any format, told by its content, for tools that have none of the game's code:
 * what is unknown becomes a placeholder, which can be shown and saved but not run. Rejects with a `LoadError`.
 */
export async function openTree(
  input: TreeInput,
  { tree, checkAll, globals, ...options }: OpenOptions = {},
): Promise<OpenedTree> {
  const { file, onWarning } = options;
  const source = new Source(input, file);
  const format = formatOf(source);
  if (format === 'behavior3') {
    const importer = new Importer(source, { tree, onWarning }, new StandIns(options));
    const definition = importer.run();
    if (checkAll) importer.checkRest();
    return { format, definition };
  }
  if (tree !== undefined) {
    throw new LoadError([
      { file, message: `Only a behavior3 project has trees to choose from, and this is ${format}.` },
    ]);
  }
  if (format === 'mdsl') {
    try {
      return { format, definition: importMdsl(input, { file, onWarning }) };
    } catch (error) {
      throw source.mergeConflict() ?? error;
    }
  }
  return { format, definition: await loadAmongGlobals(input, { unknown: 'keep', ...options }, globals) };
}

/** It goes by little, so that a faulty file reaches the loader that can say what is wrong with it. */
function formatOf(source: Source): TreeFormat {
  source.refuseCodeFence();
  if (source.text !== undefined && !looksLikeJson(source.text)) return 'mdsl';
  const json = source.json();
  if (isRecord(json) && json.format === 'ticktree') return 'ticktree';
  if (isNestedFormat(json)) throw new LoadError([source.problemAtOffset(0, NESTED_FORMAT)]);
  if (isBehavior3(json)) return 'behavior3';
  const first: unknown = Array.isArray(json) ? json[0] : json;
  if (isRecord(first) && (first.type === 'root' || 'child' in first)) return 'mdsl';
  if (isRecord(json) && ('root' in json || 'override' in json)) return 'ticktree';
  const message =
    'This JSON is not a tree. Expected "format": "ticktree", the "type": "root" of MDSL, or the "nodes" or "trees" of behavior3editor.';
  throw new LoadError([source.problemAtOffset(0, message)]);
}
