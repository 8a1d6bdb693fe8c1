import { requireKnownOptions } from '../../runtime/common/options';
import { describe, pathStep } from '../../runtime/common/text';
import { requireDefinition, type TreeDefinition, type AnyDefinition } from '../../runtime/definition/tree-definition';
import { MAX_BYTES } from '../input/text';
import { FORMAT, VERSION } from './format';
import { origins } from './origins';
import { printJson } from './print-json';
import { SaveError } from './save-error';
import { refuseBareRegistry, requireRegistry, TaskRegistry } from './task-registry';
import { tooLarge, TreeWriter } from './write-tree';

/** The options of `saveTree`. */
export interface SaveTreeOptions {
  /** Names your classes and functions. By default, the one that the definition was loaded with. */
  registry?: TaskRegistry<never, never>;
  /** The file's `$schema`. By default, the one that the definition was loaded with. */
  schema?: string;
}

/**
 * The text of a tree file. A definition that was loaded from a variant is written as that variant.
 * Throws a `SaveError` that names everything a file cannot hold.
 */
export function saveTree(definition: AnyDefinition, options: SaveTreeOptions = {}): string {
  requireDefinition('saveTree', definition);
  refuseBareRegistry('saveTree', options);
  requireKnownOptions('saveTree', options, ['registry', 'schema']);
  const origin = origins.get(definition);
  const { registry = origin?.registry ?? new TaskRegistry(), schema = origin?.schema } = options;
  requireRegistry('saveTree', registry);
  if (schema !== undefined && typeof schema !== 'string') {
    throw new TypeError(`saveTree: "schema" must be a string, not ${describe(schema)}.`);
  }

  const writer = new TreeWriter(registry);
  const tree = origin?.variant ?? writer.tree(definition as TreeDefinition, { name: definition.name, depth: 0 });
  if (writer.problems.length > 0) throw new SaveError(writer.problems);
  const header = schema === undefined ? {} : { $schema: schema };
  // The second `header` gives the value, and the first its place.
  const data = { ...header, format: FORMAT, version: VERSION, ...tree, ...header };
  const text = printJson(data);
  if (fits(text)) return text;
  // Better a file without white space than one that cannot be loaded.
  const compact = `${JSON.stringify(data)}\n`;
  if (fits(compact)) return compact;
  throw tooLarge(pathStep(definition.name));
}

function fits(text: string): boolean {
  return text.length * 3 <= MAX_BYTES || new TextEncoder().encode(text).length <= MAX_BYTES;
}
