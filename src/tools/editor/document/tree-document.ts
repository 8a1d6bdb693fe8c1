// A tree file being edited. It is the file's own data, so it holds unfinished trees and unknown types as they are.
import { isPlainObject } from '../../../runtime/common/plain-data';
import { currentType } from '../../../runtime/definition/former-types';
import { FILE_FIELDS, OPTION_FIELDS, type JsonObject } from '../../../data/files/format';

export interface DocumentTask {
  /** Tells a task from all others for as long as the page lives, through edits and undo. It is not saved. */
  readonly key: string;
  /** All that the file says of it, except `children`. */
  readonly fields: Readonly<JsonObject>;
  readonly children: readonly DocumentTask[];
}

/** Immutable: an edit makes a new one, which shares the tasks that it left alone. */
export interface TreeDocument {
  /** All that the file says, except `root`. */
  readonly fields: Readonly<JsonObject>;
  readonly root: DocumentTask | undefined;
}

/** As `saveTree` writes them. */
const TASK_ORDER = ['type', 'kind', ...OPTION_FIELDS, 'ref', 'params', 'bind', 'layout', 'tree', 'children'];

let keys = 0;

/** Takes a file's data, or that of an inline subtree. Throws if something in the place of a task is not one. */
export function documentOf({ root, ...fields }: JsonObject): TreeDocument {
  return { fields, root: root === undefined ? undefined : taskOf(root) };
}

/** Each call gives new keys. */
export function taskOf(data: unknown): DocumentTask {
  if (!isPlainObject(data)) throw new TypeError('A task must be an object with a "type".');
  const { children = [], ...fields } = data;
  if (!Array.isArray(children)) throw new TypeError('A task\'s "children" must be an array.');
  if (typeof fields.type === 'string' && fields.kind === undefined) fields.type = currentType(fields.type);
  return { key: `k${keys++}`, fields, children: children.map(taskOf) };
}

export function dataOf({ fields, root }: TreeDocument): JsonObject {
  return inOrder({ ...fields, root: root && dataOfTask(root) }, FILE_FIELDS);
}

export function dataOfTask({ fields, children }: DocumentTask): JsonObject {
  return inOrder({ ...fields, children: children.length > 0 ? children.map(dataOfTask) : undefined }, TASK_ORDER);
}

export function isEnabled({ fields }: DocumentTask): boolean {
  return fields.disabled !== true;
}

/** In depth-first order. It does not enter subtrees. */
export function tasksOf({ root }: TreeDocument): DocumentTask[] {
  const tasks: DocumentTask[] = [];
  const visit = (task: DocumentTask): void => {
    tasks.push(task);
    task.children.forEach(visit);
  };
  if (root) visit(root);
  return tasks;
}

/** Calls `change` for each task, children first. Where it returns the task it was given, nothing is copied. */
export function mapTasks(document: TreeDocument, change: (task: DocumentTask) => DocumentTask): TreeDocument {
  const visit = (task: DocumentTask): DocumentTask => {
    const children = task.children.map(visit);
    return change(children.every((child, place) => child === task.children[place]) ? task : { ...task, children });
  };
  const root = document.root && visit(document.root);
  return root === document.root ? document : { ...document, root };
}

/** A field that is set to `undefined` is not saved. */
export function withTaskFields(document: TreeDocument, key: string, fields: JsonObject): TreeDocument {
  return mapTasks(document, (task) => (task.key === key ? { ...task, fields: { ...task.fields, ...fields } } : task));
}

/** Tasks of the same type in the same place take the keys of `old`, and so stay selected or folded. */
export function withKeysOf(old: DocumentTask | undefined, task: DocumentTask): DocumentTask {
  if (!old || old.fields.type !== task.fields.type) return task;
  return {
    ...task,
    key: old.key,
    children: task.children.map((child, place) => withKeysOf(old.children[place], child)),
  };
}

/** Unknown fields come last, and are kept. */
function inOrder(fields: JsonObject, order: readonly string[]): JsonObject {
  const names = [...order, ...Object.keys(fields).filter((name) => !order.includes(name))];
  return Object.fromEntries(names.filter((name) => fields[name] !== undefined).map((name) => [name, fields[name]]));
}
