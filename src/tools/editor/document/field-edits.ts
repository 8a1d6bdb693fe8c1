import { quote } from '../../../runtime/common/text';
import type { Palette } from '../protocol';
import { memberOf, unusedName, withMember } from './json';
import { hasMadeName, madeName } from './made-names';
import { Refusal } from './refusal';
import { nameOf } from './task-facts';
import { referredIds, withRenamedReferences } from './task-references';
import { mapTasks, tasksOf, withTaskFields, type DocumentTask, type TreeDocument } from './tree-document';

/** Sets one member of a task's `params` or `bind`. `undefined` removes it. A name made from the params follows. */
export function withTaskMember(
  document: TreeDocument,
  key: string,
  field: 'params' | 'bind',
  name: string,
  value: unknown,
): TreeDocument {
  const task = taskAt(document, key);
  const fields = { ...task.fields, [field]: withMember(task.fields[field], name, value) };
  return withTaskFields(document, key, hasMadeName(task.fields) ? { ...fields, name: madeName(fields) } : fields);
}

/** Gives a task another id, or none for `''`. The params that refer to it follow. */
export function withId(document: TreeDocument, palette: Palette, key: string, id: string): TreeDocument {
  const tasks = tasksOf(document);
  const owner = tasks.find((task) => task.key !== key && task.fields.id === id);
  if (owner) throw new Refusal(`${quote(nameOf(owner))} has the id ${quote(id)}. Choose another.`);
  const old = taskAt(document, key).fields.id;
  const next = withTaskFields(document, key, { id: id || undefined });
  // Of two tasks with one id, references mean the first.
  if (typeof old !== 'string' || tasks.find((task) => task.fields.id === old)?.key !== key) return next;
  return mapTasks(next, (task) => {
    if (id === '' && referredIds(task, palette).includes(old)) {
      throw new Refusal(`${quote(nameOf(task))} refers to this task, so it needs an id.`);
    }
    return withRenamedReferences(task, palette, new Map([[old, id]]));
  });
}

/** Points a param at another task, which gets an id if it has none of its own. `place` is an index into a list of ids. */
export function withReference(
  document: TreeDocument,
  key: string,
  param: string,
  targetKey: string,
  place?: number,
): TreeDocument {
  const tasks = tasksOf(document);
  const target = taskAt(document, targetKey);
  let { id } = target.fields;
  if (typeof id !== 'string' || tasks.find((task) => task.fields.id === id) !== target) id = newId(target, tasks);
  const given = memberOf(taskAt(document, key).fields.params, param);
  const ids: unknown[] = Array.isArray(given) ? given.slice() : [];
  if (place !== undefined) ids[place] = id;
  const value = place === undefined ? id : ids;
  return withTaskMember(withTaskFields(document, targetKey, { id }), key, 'params', param, value);
}

/** An id made from a task's name, which none of `tasks` has or mentions, and which is not `taken`. */
export function newId(task: DocumentTask, tasks: readonly DocumentTask[], taken: readonly string[] = []): string {
  // A param may still hold the id of a task that was deleted, and must not come to mean this one.
  const mentioned = tasks.flatMap(({ fields }) => [fields.id, ...Object.values(fields.params ?? {}).flat()]);
  const words = nameOf(task).match(/[\p{L}\p{N}]+/gu) ?? ['task'];
  return unusedName(words.join('-').toLowerCase(), new Set([...mentioned, ...taken]));
}

function taskAt(document: TreeDocument, key: string): DocumentTask {
  const task = tasksOf(document).find((candidate) => candidate.key === key);
  if (!task) throw new RangeError(`The document has no task with the key ${quote(key)}.`);
  return task;
}
