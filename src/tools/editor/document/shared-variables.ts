// Variables across files. A subtree file shares each of its variables by name, unless its task binds that name.
import { isPlainObject } from '../../../runtime/common/plain-data';
import { quote } from '../../../runtime/common/text';
import type { JsonObject } from '../../../data/files/format';
import { pathFrom } from '../../../data/files/references';
import { isRead, mapMembers, memberOf, nameIn, namesIn, withMember } from './json';
import { Refusal } from './refusal';
import { dataOf, mapTasks, tasksOf, type DocumentTask, type TreeDocument } from './tree-document';
import { renameVariable, usesOf, variablesOf } from './variable-edits';
import { namesOfInline } from './variable-reach';

/** Where a document is among the tree files. */
export interface Surroundings {
  /** Of the document's file. */
  readonly path: string;
  /** If the document is an inline tree: its task's `tree`. */
  readonly inline?: unknown;
  /** The data of each file that could be read, by path, with its unsaved edits. */
  readonly files: ReadonlyMap<string, JsonObject>;
}

/** A file that runs the document's tree, and decides what one of its variables starts as. */
export interface Override {
  readonly path: string;
  /** By a binding on the subtree's task, and not by declaring the same name. */
  readonly isBound: boolean;
  readonly value: unknown;
}

/** The tasks that use a variable, each with the subtree files in which it does. */
export function usersOf(document: TreeDocument, name: string, around: Surroundings): Map<DocumentTask, string[]> {
  const own = usesOf(document).get(name) ?? [];
  const held = heldBy(dataOf(document));
  const found = tasksOf(document).map((task) => [task, filesUsing(task.fields, name, held, around)] as const);
  return new Map(found.filter(([task, files]) => files.length > 0 || own.includes(task)));
}

/**
 * Renames a variable, and binds its old name on each task whose subtree file uses it. The files stay as they are, since
 * other trees may run them too.
 */
export function renameShared(document: TreeDocument, from: string, to: string, around: Surroundings): TreeDocument {
  if (from === to) return document;
  const held = heldBy(dataOf(document));
  const [clash] = tasksOf(document).flatMap(({ fields }) => filesUsing(fields, to, held, around));
  if (clash !== undefined && !variablesOf(document).has(to)) {
    throw new Refusal(`${clash} already uses ${quote(to)}, and the two would become one.`);
  }
  const declaration = variablesOf(document).get(from);
  const bindIn = (task: JsonObject): JsonObject => {
    const isBound = memberOf(task.bind, from) !== undefined;
    if (isPlainObject(task.tree) && !isBound) {
      const root = bindBelow(task.tree.root);
      if (root === task.tree.root) return task;
      // A binding can name only a variable that its own tree declares.
      const variables = withMember(task.tree.variables, from, memberOf(task.tree.variables, from) ?? declaration);
      return { ...task, tree: { ...task.tree, variables, root } };
    }
    if (filesUsing(task, from, held, around).length > 0) {
      return { ...task, bind: withMember(task.bind, from, { $var: from }) };
    }
    // The variable gets back the name that the file has for it, so the binding has done its job.
    const isSpent = refsOf(task, held).length > 0 && nameIn(memberOf(task.bind, to), '$var') === from;
    return isSpent && !isBound && to !== '' ? { ...task, bind: withMember(task.bind, to, undefined) } : task;
  };
  const bindBelow = (task: unknown): unknown => {
    if (!isPlainObject(task)) return task;
    const children = mapMembers(task.children, bindBelow);
    return bindIn(children === task.children ? task : { ...task, children });
  };
  const bound = mapTasks(document, (task) => {
    const fields = bindIn(task.fields);
    return fields === task.fields ? task : { ...task, fields };
  });
  return renameVariable(bound, from, to);
}

/** A binding wins over a declaration, and an outer declaration over an inner one. */
export function overridesOf(name: string, { path: own, inline, files }: Surroundings): Override[] {
  const found = new Map<string, Override>();
  const seen = new Set<string>();
  const inTree = (tree: unknown, path: string, outer: Override | undefined): void => {
    if (!isPlainObject(tree)) return;
    if (tree === (inline ?? files.get(own))) return void (outer && found.set(JSON.stringify(outer), outer));
    const declaration = memberOf(tree.variables, name);
    const giver =
      outer ?? (declaration ? { path, isBound: false, value: memberOf(declaration, 'initial') } : undefined);
    const held = heldBy(tree);
    for (const task of branchIn(tree.root)) {
      const value = memberOf(task.bind, name);
      const next = value === undefined ? giver : { path, isBound: true, value };
      inTree(task.tree, path, next);
      for (const ref of refsOf(task, held)) inFile(pathFrom(path, ref), next);
    }
  };
  const inFile = (path: string, outer?: Override): void => {
    const visit = JSON.stringify([path, outer]);
    if (seen.has(visit)) return;
    seen.add(visit);
    inTree(files.get(path), path, outer);
  };
  for (const path of files.keys()) inFile(path);
  return Array.from(found.values());
}

/** The files that a task runs, at any depth, and that share the name with the tree that the task is in. */
function filesUsing(start: JsonObject, name: string, heldAtStart: readonly string[], around: Surroundings): string[] {
  const reached = new Set<string>();
  const visit = (task: JsonObject, from: string, held: readonly string[]): void => {
    if (memberOf(task.bind, name) !== undefined) return;
    for (const inner of branchIn(memberOf(task.tree, 'root'))) visit(inner, from, held);
    for (const ref of refsOf(task, held)) {
      const path = pathFrom(from, ref);
      const data = around.files.get(path);
      if (!data || reached.has(path)) continue;
      reached.add(path);
      const heldThere = heldBy(data);
      for (const inner of branchIn(data.root)) visit(inner, path, heldThere);
    }
  };
  visit(start, around.path, heldAtStart);
  return Array.from(reached).filter((path) => namesOfInline(around.files.get(path)).includes(name));
}

/** The files that a task itself may run. One that runs a variable's tree may run any that is `held`. */
function refsOf({ type, ref, params }: JsonObject, held: readonly string[]): readonly string[] {
  if (type !== 'dynamicSubtree') return type === 'subtree' && typeof ref === 'string' ? [ref] : [];
  const definition = memberOf(params, 'definition');
  return isRead(definition) ? held : namesIn(definition, '$tree');
}

/** The files that a tree has as values. */
function heldBy(tree: JsonObject): string[] {
  return namesIn(tree, '$tree');
}

function branchIn(task: unknown): JsonObject[] {
  if (!isPlainObject(task)) return [];
  return [task, ...(Array.isArray(task.children) ? task.children.flatMap(branchIn) : [])];
}
