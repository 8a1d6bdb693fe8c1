import { isRecord } from '../runtime/common/plain-data';
import { quote } from '../runtime/common/text';
import type { TreeDefinition } from '../runtime/definition/tree-definition';
import { asClass } from './behavior3/custom';
import { Importer, type StandIn } from './behavior3/importer';
import { isNestedFormat, NESTED_FORMAT } from './behavior3/nested-format';
import { isBehavior3 } from './behavior3/project';
import { loadTreeAsync, type LoadTreeOptions } from './files/load-tree';
import { placeholderClasses, Placeholders } from './files/placeholders';
import { LoadError } from './input/load-error';
import { Source, type TreeInput } from './input/source';
import { importMdsl } from './mdsl/import-mdsl';
import { looksLikeJson } from './mdsl/scanner';

export type TreeFormat = 'ticktree' | 'mdsl' | 'behavior3';

/** `resolve` applies to ticktree files. `registry` and `unknown` also apply to behavior3 parents of an unknown kind. */
export interface OpenOptions extends LoadTreeOptions {
  /** The id or title of the tree to take from a behavior3 project. */
  tree?: string;
  /** Reports the problems of a project's other trees too. */
  checkAll?: boolean;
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
  { tree, checkAll, ...options }: OpenOptions = {},
): Promise<OpenedTree> {
  const { file, onWarning } = options;
  const source = new Source(input, file);
  const format = formatOf(source);
  if (format === 'behavior3') {
    const importer = new Importer(source, { tree, onWarning }, standIns(options));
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
  return { format, definition: await loadTreeAsync(input, { unknown: 'keep', ...options }) };
}

/** It goes by little, so that a faulty file reaches the loader that can say what is wrong with it. */
function formatOf(source: Source): TreeFormat {
  if (source.text?.trimStart().startsWith('```')) {
    const message = 'The tree is inside a Markdown code fence. Remove the lines with ```.';
    throw new LoadError([source.problemAtOffset(source.text.indexOf('```'), message)]);
  }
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

/** A custom composite or decorator keeps its name as its type, so that a registry can supply it later. */
function standIns({ registry, unknown }: LoadTreeOptions): StandIn {
  const placeholders = new Placeholders();
  return (node, kind, mayBeMisspelt) => {
    const { name, properties } = node;
    if (!kind) {
      const entry = registry?.task(name);
      if (entry && !entry.builtIn) return asClass(node, entry.taskClass);
      if (mayBeMisspelt || unknown === 'error') return undefined;
      kind = (node.json.child ?? '') === '' ? 'composite' : 'decorator';
      node.warn(
        `"custom_nodes" does not list ${quote(name)} as a composite or a decorator. It is taken for a ${kind} of your own.`,
      );
    }
    const taskClass = placeholders.classFor(name, kind, true, Object.keys(properties));
    const fields = Array.from(placeholderClasses.get(taskClass)?.params ?? []);
    return { kind, taskClass, options: Object.fromEntries(fields.map(([field, key]) => [field, properties[key]])) };
  };
}
