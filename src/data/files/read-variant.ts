import { isPlainObject } from '../../runtime/common/plain-data';
import { quote } from '../../runtime/common/text';
import type { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { FileReading } from './file-reading';
import { FILE_FIELDS, markNumbers, type JsonObject } from './format';
import { inheritedRef, mergeVariant } from './merge-variant';
import { origins } from './origins';
import { readFile } from './read-tree';

/** A file that was read without a problem, with what a variant of it needs. */
export interface ReadFile {
  readonly definition: TreeDefinition;
  /** For a variant, that of the ordinary file which it stands for. */
  readonly data: JsonObject;
  readonly reading: FileReading;
}

/** The tree is read anew from the merged data, so the base's expressions and params meet the variant's variables. */
export function readVariant(own: JsonObject, file: FileReading, base: ReadFile): ReadFile | undefined {
  const { source } = file;
  const baseRef = own.extends as string;
  file.base = base.reading;
  for (const [ref, definition] of base.reading.references) {
    const here = inheritedRef(baseRef, ref);
    if (!file.references.has(here)) file.references.set(here, definition);
  }
  const data = mergeVariant(base.data, own, {
    names: {
      base: quote(base.reading.source.file ?? baseRef),
      variant: source.file === undefined ? 'This variant' : quote(source.file),
    },
    report: (container, key, message) => file.report(container, key, message),
    trace: (made, mine, inherited) =>
      source.noteParts(made, [
        ...(mine ? [{ source, container: mine }] : []),
        ...(inherited ? [{ source: base.reading.source, container: inherited }] : []),
      ]),
  });
  warnOfIdleVariables(own, base, file);
  const definition = readFile(data, file);
  if (!definition || source.problems.length > 0) return undefined;
  const written = Object.fromEntries(FILE_FIELDS.map((field) => [field, own[field]]));
  origins.set(definition, { ...origins.get(definition)!, variant: JSON.parse(JSON.stringify(written, markNumbers)) });
  return { definition, data, reading: file };
}

/** If a name is misspelt, or the base has renamed it, the variant adds a variable and leaves the base's value in force. */
function warnOfIdleVariables({ variables, override = {} }: JsonObject, base: ReadFile, file: FileReading): void {
  if (!isPlainObject(variables)) return;
  // The base is among these, and so are the subtrees, which share variables by name.
  const trees = Array.from(file.references.values(), ({ summary }) => summary.variables);
  const overrides = JSON.stringify(override);
  for (const [name, declaration] of Object.entries(variables)) {
    if (!isPlainObject(declaration) || declaration.description !== undefined) continue;
    if (trees.some((known) => known.has(name)) || isWordIn(overrides, name)) continue;
    const near = file.suggest(name, () => base.definition.summary.variables.keys());
    const message = `The base has no variable ${quote(name)}, and no task uses it.${near}`;
    file.warn(variables, name, `${message} If only your code uses it, give it a "description".`);
  }
}

/** A name may stand in a marker or in an expression, so this looks at the JSON text. */
function isWordIn(json: string, name: string): boolean {
  const parts = json.split(JSON.stringify(name).slice(1, -1));
  return parts.slice(1).some((after, place) => !/\w/.test(parts[place].slice(-1) + after.slice(0, 1)));
}
