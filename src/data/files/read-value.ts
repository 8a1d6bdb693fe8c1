import { event } from '../../runtime/blackboard/event';
import { variable, type VariableKey } from '../../runtime/blackboard/variable';
import { isPlainObject, SPECIAL_NUMBERS } from '../../runtime/common/plain-data';
import { describe, quote } from '../../runtime/common/text';
import { TreeDefinition } from '../../runtime/definition/tree-definition';
import type { FileReading } from './file-reading';
import { isMarker, MARKERS, MAX_VALUE_DEPTH, MAX_VALUE_TREES, TOO_MANY_VALUE_TREES, type JsonObject } from './format';
import { valueReferences } from './origins';
import { readExpression } from './read-expression';
import type { ValueScope } from './value-scope';

/** Takes the place of a faulty value. Nearly every param accepts a variable, so the mistake is not reported twice. */
export const FAULTY: VariableKey = variable('(faulty)', undefined);

/** The value that JSON data stands for. It shares no object with the data. `field` is its key in what holds it. */
export function readValue(data: unknown, scope: ValueScope, depth = 0, field?: string): unknown {
  if (!Array.isArray(data) && !isPlainObject(data)) return data;
  const { file, place } = scope;
  const marker = Array.isArray(data) ? undefined : Object.keys(data).find(isMarker);
  if (marker !== undefined) return readMarker(data as JsonObject, marker, scope, field);
  if (depth >= MAX_VALUE_DEPTH) {
    return file.report(data, undefined, `A value can be nested ${MAX_VALUE_DEPTH} levels deep at most.`, place);
  }
  if (Array.isArray(data)) return data.map((element, index) => readValue(element, scope, depth + 1, String(index)));
  return Object.fromEntries(
    Object.entries(data).map(([key, member]) => [key.replace(/^\$/, ''), readValue(member, scope, depth + 1, key)]),
  );
}

function readMarker(data: JsonObject, marker: string, scope: ValueScope, field: string | undefined): unknown {
  const { file, place } = scope;
  const content = data[marker];
  const refuse = (message: string): unknown => file.report(data, marker, message, place) ?? FAULTY;
  const escape = `For data with this key, write ${quote(`$${marker}`)}.`;
  if (!MARKERS.includes(marker)) {
    return refuse(`There is no marker ${quote(marker)}.${file.suggest(marker, () => MARKERS)} ${escape}`);
  }
  if (Object.keys(data).length > 1) return refuse(`${quote(marker)} must be alone in its object. ${escape}`);
  if (marker === '$undefined') return content === true ? undefined : refuse('"$undefined" must be true.');
  if (marker === '$number') {
    if (SPECIAL_NUMBERS.includes(content as string)) return Number(content);
    return refuse(`"$number" must be one of ${SPECIAL_NUMBERS.map(quote).join(', ')}, not ${describe(content)}.`);
  }
  if (marker === '$expr') return readExpression(data, scope, field) ?? FAULTY;
  if (marker === '$tree' && isPlainObject(content)) return readInlineTree(content, scope) ?? FAULTY;

  const name = file.name(data, marker, place);
  if (name === undefined) return FAULTY;
  if (marker === '$event') return event(name);
  if (marker === '$fn') return readFunction(data, name, scope);
  if (marker === '$tree') return referredTree(name, file) ?? FAULTY;
  const { variables } = scope;
  if (!variables) return refuse('Only "params" and "bind" can hold a variable.');
  return (
    variables.get(name) ??
    refuse(`The variable ${quote(name)} is not in "variables".${file.suggest(name, () => variables.keys())}`)
  );
}

function readFunction(data: JsonObject, name: string, { file, place }: ValueScope): unknown {
  const { registry, keepsUnknown, placeholders } = file.load;
  const entry = registry.function(name);
  if (entry) return entry.run;
  const start = `The function ${quote(name)} is not registered`;
  const near = file.suggest(name, () => registry.functions.map((known) => known.name));
  if (keepsUnknown) file.warn(data, '$fn', `${start}, so it is kept as a placeholder.${near}`, place);
  else
    file.report(data, '$fn', `${start}.${near || ' Use registry.add(name, function), and pass { registry }.'}`, place);
  return placeholders.functionFor(name);
}

function readInlineTree(data: JsonObject, { file, place, readTree }: ValueScope): TreeDefinition | undefined {
  if (file.openValueTrees >= MAX_VALUE_TREES) return file.report(data, undefined, TOO_MANY_VALUE_TREES, place);
  const text = JSON.stringify(data);
  file.openValueTrees++;
  if (!file.valueTrees.has(text)) file.valueTrees.set(text, readTree(data, place));
  file.openValueTrees--;
  return file.valueTrees.get(text);
}

function referredTree(reference: string, file: FileReading): TreeDefinition | undefined {
  let definition = file.references.get(reference);
  // A definition remembers one reference, so a file that is spelt in two ways needs two.
  if (definition && (valueReferences.get(definition) ?? reference) !== reference) {
    file.references.set(reference, (definition = TreeDefinition.from(definition.source)));
  }
  if (definition) valueReferences.set(definition, reference);
  return definition;
}
