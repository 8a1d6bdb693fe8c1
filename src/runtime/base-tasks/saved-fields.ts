import { brandOf } from '../common/brand';
import { setField } from '../common/plain-data';
import type { ParamField } from '../definition/param';
import type { ClassFacts } from '../definition/task-class';

type Fields = Record<string, unknown>;

/**
 * The default of `onSave`: a task's own fields, and the values of its params that the builder left alone and that can change.
 * Each is saved under its own name, so the names of a built-in's fields are in users' snapshots and cannot change.
 */
export function saveFields(task: object, { params, methods }: ClassFacts): Fields {
  const saved: Fields = {};
  for (const [name, value] of Object.entries(task)) {
    if (!params.has(name)) {
      if (!(methods.includes(name) && typeof value === 'function')) saved[name] = value;
    } else if (brandOf(value) === 'param') {
      const field = value as ParamField;
      if (field.use !== 'input' || (typeof field.value === 'object' && field.value)) saved[name] = field.value;
    }
  }
  return saved;
}

/** The default of `onRestore`: puts back what `saveFields` gave. */
export function restoreFields(task: object, { params }: ClassFacts, saved: unknown): void {
  for (const [name, value] of Object.entries(saved ?? {})) {
    const field = (task as Fields)[name];
    if (!params.has(name)) setField(task, name, value);
    else if (brandOf(field) === 'param') (field as ParamField).value = value;
  }
}
