import {
  declarationProblem,
  valueProblem,
  variable,
  type VariableDeclaration,
  type VariableKey,
} from '../../runtime/blackboard/variable';
import { isPlainObject } from '../../runtime/common/plain-data';
import { describe, quote } from '../../runtime/common/text';
import { choiceProblem } from '../../runtime/definition/param-check';
import { VARIABLE_FIELDS, type JsonObject } from './format';
import { FAULTY, readValue } from './read-value';
import type { ValueScope } from './value-scope';
import { unstatedScopeProblem, withScope } from './unstated-scope';

/** Each is checked against those before it. */
const DECLARATION_FIELDS = ['type', 'min', 'max', 'choices', 'description'];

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
    const declarer = entry.scope === undefined ? file.load.globals?.get(name) : undefined;
    if (declarer !== undefined) file.warn(written, name, unstatedScopeProblem(name, declarer), place, 'error');
    if (name === '') file.report(written, name, 'A variable needs a name.', place);
    else variables.set(name, withScope(readVariable(name, entry, values), entry.scope));
  }
  return variables;
}

function readVariable(name: string, entry: JsonObject, values: ValueScope): VariableKey {
  const { file, place } = values;
  file.checkFields(entry, VARIABLE_FIELDS, place);
  const problem = entry.scope === undefined ? undefined : choiceProblem('scope', ['tree', 'global'], entry.scope);
  if (problem) file.report(entry, 'scope', problem, place);
  const scope = entry.scope === 'global' ? 'global' : 'tree';
  const entity = entry.entity === true;
  if (!entity && (entry.entity ?? false) !== false) {
    file.report(entry, 'entity', '"entity" must be true or false.', place);
  }
  const declared = readDeclaration(name, entry, values);
  const initial = readValue(entry.initial, values);
  // What a function makes is checked when it is called.
  const misfit =
    initial === FAULTY || typeof initial === 'function' ? undefined : valueProblem(name, declared, initial);
  if (misfit) file.report(entry, 'initial', `The variable ${misfit}`, place);
  return variable(name, misfit || initial === FAULTY ? undefined : initial, { ...declared, scope, entity });
}

/** A faulty field is reported and left out. */
function readDeclaration(name: string, entry: JsonObject, values: ValueScope): VariableDeclaration {
  let declared: VariableDeclaration = {};
  for (const field of DECLARATION_FIELDS) {
    const value = readValue(entry[field], values);
    if (value === undefined || value === FAULTY) continue;
    const problem =
      declarationProblem({ ...declared, [field]: value }) ??
      (field === 'choices' ? choicesProblem(declared, value as unknown[]) : undefined);
    if (problem) values.file.report(entry, field, `The variable ${quote(name)}: ${problem}`, values.place);
    else declared = { ...declared, [field]: value };
  }
  return declared;
}

/** A choice that the type or the range forbids could never be chosen. */
function choicesProblem(declared: VariableDeclaration, choices: readonly unknown[]): string | undefined {
  return choices.map((choice) => valueProblem('choices', declared, choice)).find(Boolean);
}
