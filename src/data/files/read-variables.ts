import { variable, type VariableKey } from '../../runtime/blackboard/variable';
import { isPlainObject } from '../../runtime/common/plain-data';
import { describe, quote } from '../../runtime/common/text';
import { choiceProblem } from '../../runtime/definition/param-check';
import { VARIABLE_FIELDS, type JsonObject } from './format';
import { readValue, type ValueScope } from './read-value';

/** The keys that a tree declares in its `variables`, by name. */
export function readVariables(data: JsonObject, values: ValueScope): Map<string, VariableKey> {
  const { file, place } = values;
  const written = file.object(data, 'variables', place) ?? {};
  const variables = new Map<string, VariableKey>();
  for (const [name, given] of Object.entries(written)) {
    const entry = isPlainObject(given) ? given : {};
    if (entry !== given) {
      const message = `The variable ${quote(name)} must be an object, such as { "initial": 0 }, not ${describe(given)}.`;
      file.report(written, name, message, place);
    }
    file.checkFields(entry, VARIABLE_FIELDS, place);
    const problem = entry.scope === undefined ? undefined : choiceProblem('scope', ['tree', 'global'], entry.scope);
    if (problem) file.report(entry, 'scope', problem, place);
    const scope = entry.scope === 'global' ? 'global' : 'tree';
    const entity = entry.entity === true;
    if (!entity && (entry.entity ?? false) !== false)
      file.report(entry, 'entity', '"entity" must be true or false.', place);
    if (name === '') file.report(written, name, 'A variable needs a name.', place);
    else variables.set(name, variable(name, readValue(entry.initial, values), { scope, entity }));
  }
  return variables;
}
