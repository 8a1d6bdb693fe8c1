import type { VariableKey } from '../../runtime/blackboard/variable';
import { VARIABLE_FIELDS, type JsonObject } from './format';
import { statedOwn } from './unstated-scope';

/** A variable's entry in a file's `variables`. `write` gives the JSON form of a value. */
export function writeVariable(key: VariableKey, write: (value: unknown) => unknown): JsonObject {
  const fields: JsonObject = {
    ...key,
    entity: key.entity || undefined,
    scope: key.scope === 'tree' && !statedOwn.has(key) ? undefined : key.scope,
  };
  return Object.fromEntries(
    VARIABLE_FIELDS.filter((field) => fields[field] !== undefined).map((field) => [field, write(fields[field])]),
  );
}
