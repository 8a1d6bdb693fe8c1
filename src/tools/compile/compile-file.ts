// Turns a tree file into a module that needs no loader, registry or parser.
import { basename } from 'node:path';
import { MODULE_FORMAT } from '../../data/compiled/version';
import { LoadError, type Problem } from '../../data/input/load-error';
import { ModuleWriter } from './module-writer';
import type { CompileOptions } from './options';
import { readForCompiling } from './read-for-compiling';
import { literal } from './syntax';
import { declarationsOf, eventNamesOf, typesOf } from './types';

export type { CompileOptions };

export interface Compiled {
  /** Exports the definition as default, and `variables` and `events`: objects of typed keys by name. */
  readonly code: string;
  /** The text of a .d.ts for it. */
  readonly declarations: string;
  /** Absolute paths of every tree file that it read. */
  readonly files: readonly string[];
  readonly warnings: readonly Problem[];
}

/** How each compiled file begins. */
export const MARK = '// Written by ticktree compile';
/** What the modules that this version can run have in them. */
export const FORMAT_CHECK = `$.requireFormat(${MODULE_FORMAT}, `;

/** Throws a `LoadError` for whatever `ticktree check` calls an error, and for what cannot be compiled. */
export async function compileFile(path: string, options: CompileOptions): Promise<Compiled> {
  const { definition, files, warnings } = await readForCompiling(path, options);
  const { keysOnly, language } = options;
  const isTyped = language === 'ts';
  const head = (name: string, type: string): string => `const ${name}${isTyped ? `: ${type}` : ''}`;

  const writer = new ModuleWriter(options);
  writer.declareEvents(`export ${head('events', 'Events')}`, eventNamesOf(definition));
  writer.declareKeys(`export ${head('variables', 'Variables')}`, 'variables', definition.variables);
  if (!keysOnly) writer.declareTree(head('definition', 'Definition'), 'definition', definition);
  if (writer.problems.length > 0) throw new LoadError(writer.problems.map((problem) => ({ ...problem, file: path })));

  const file = literal(basename(path));
  const types = typesOf(definition, options);
  const header = [
    `${MARK} from ${file}. Do not edit it: change the tree, and compile it again.`,
    '/* eslint-disable */',
    // The compiler has checked the tree against the tasks. What a game sees of the module are the types of its exports.
    ...(isTyped ? ['// @ts-nocheck'] : []),
  ];
  const sections = [
    [...header, ...writer.imports.imports(), ...(isTyped ? [types.imports] : [])].join('\n'),
    `${FORMAT_CHECK}${file});`,
    ...(isTyped ? [types.aliases] : []),
    ...writer.imports.finder(),
    ...writer.statements,
    ...(keysOnly ? [] : ['export default definition;']),
  ];
  const declarations = keysOnly
    ? `${types.imports}\n\n${types.aliases}\n\nexport declare const variables: Variables;\nexport declare const events: Events;\nexport {};\n`
    : declarationsOf(definition, options);
  return { code: `${sections.join('\n\n')}\n`, declarations, files, warnings };
}
