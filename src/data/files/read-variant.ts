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
  warnOfNearVariables(own, base.data, file);
  const definition = readFile(data, file);
  if (!definition || source.problems.length > 0) return undefined;
  const written = Object.fromEntries(FILE_FIELDS.map((field) => [field, own[field]]));
  origins.set(definition, { ...origins.get(definition)!, variant: JSON.parse(JSON.stringify(written, markNumbers)) });
  return { definition, data, reading: file };
}

/** A misspelt name would add a variable that nothing reads, and leave the base's value in force. */
function warnOfNearVariables({ variables, override }: JsonObject, base: JsonObject, file: FileReading): void {
  const inherited = base.variables;
  if (!isPlainObject(variables) || !isPlainObject(inherited)) return;
  const uses = JSON.stringify(override ?? {});
  for (const name of Object.keys(variables)) {
    if (Object.hasOwn(inherited, name)) continue;
    const near = file.suggest(name, () => Object.keys(inherited));
    if (!near.startsWith(' Did you mean') || new RegExp(`(?<!\\w)${name.replace(/\W/g, '.')}(?!\\w)`).test(uses))
      continue;
    file.warn(variables, name, `The base has no variable ${quote(name)}, so this adds one.${near}`);
  }
}
