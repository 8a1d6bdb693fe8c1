import { brandOf } from '../common/brand';
import { isObject, setField } from '../common/plain-data';
import type { ParamField } from '../definition/param';
import type { ClassFacts } from '../definition/task-class';

export type Fields = Record<string, unknown>;

/** What `fieldOf` gives for a member that is no data of the task's own. */
export const NOT_DATA: unique symbol = /* @__PURE__ */ Symbol();

/** The data in one of a task's fields. For a param, that is its value if the builder left it alone and it can change. */
export function fieldOf(task: object, name: string, { params, fields }: ClassFacts): unknown {
  const value = (task as Fields)[name];
  // An arrow method is a new function in each instance, so only its text shows that it is still the same.
  if (typeof value === 'function')
    return typeof fields[name] === 'function' && String(value) === String(fields[name]) ? NOT_DATA : value;
  if (!isObject(value) || !params.has(name)) return value;
  const field = value as ParamField;
  return brandOf(field) === 'param' && (field.use !== 'input' || isObject(field.value)) ? field.value : NOT_DATA;
}

/** The default of `onSave`. Each field is saved under its own name, so the names of a built-in's fields cannot change. */
export function saveFields(task: object, facts: ClassFacts): Fields {
  const saved: Fields = {};
  for (const name of Object.keys(task)) {
    const value = fieldOf(task, name, facts);
    if (value !== NOT_DATA) saved[name] = value;
  }
  return saved;
}

/** The default of `onRestore`: puts back what `saveFields` gave. */
export function restoreFields(task: object, { params }: ClassFacts, saved: unknown): void {
  for (const [name, value] of Object.entries(saved ?? {})) {
    const field = (task as Fields)[name];
    if (params.has(name)) {
      if (brandOf(field) === 'param') (field as ParamField).value = value;
    } else if (Object.hasOwn(task, name)) (task as Fields)[name] = value;
    else setField(task, name, value);
  }
}
