import type { VariableDeclaration } from '../../../runtime/blackboard/variable';
import { quote } from '../../../runtime/common/text';
import { VARIABLE_FIELDS, type JsonObject } from '../../../data/files/format';
import { memberOf, namesIn, withMember } from './json';
import { Refusal } from './refusal';
import { objectIn } from './task-facts';
import { tasksOf, type DocumentTask, type TreeDocument } from './tree-document';
import { builtInNamesOf, namesByTask, namesOf, rewriteNames } from './variable-reach';

export type VariableField = 'initial' | 'scope' | 'entity' | keyof VariableDeclaration;

export function variablesOf({ fields }: TreeDocument): Map<string, JsonObject> {
  return new Map(Object.entries(objectIn(fields.variables)).map(([name, given]) => [name, objectIn(given)]));
}

/** `undefined` removes the field. */
export function withTreeField(document: TreeDocument, field: string, value: unknown): TreeDocument {
  return { ...document, fields: withMember(document.fields, field, value) ?? {} };
}

export function addVariable(document: TreeDocument, name: string, initial?: unknown): TreeDocument {
  requireFree(document, name);
  return withDeclaration(document, name, initial === undefined ? {} : { initial });
}

export function withVariableField(
  document: TreeDocument,
  name: string,
  field: VariableField,
  value: unknown,
): TreeDocument {
  const given = objectIn(memberOf(document.fields.variables, name));
  // In the order that `saveTree` writes.
  const ordered = { ...Object.fromEntries(VARIABLE_FIELDS.map((each) => [each, undefined])), ...given };
  return withDeclaration(document, name, withMember(ordered, field, value) ?? {});
}

/** Its uses stay, and become errors. Taking them out would change what their tasks do without a word. */
export function deleteVariable(document: TreeDocument, name: string): TreeDocument {
  return withDeclaration(document, name, undefined);
}

/** Refuses a name that would make two variables one, so a rename never changes what the file's tasks do. */
export function renameVariable(document: TreeDocument, from: string, to: string): TreeDocument {
  if (from === to) return document;
  requireFree(document, to);
  if (namesOf(document).has(to)) {
    throw new Refusal(`A task or an inline subtree already uses ${quote(to)}, and the two would become one.`);
  }
  if (builtInNamesOf(document).includes(to)) {
    throw new Refusal(`An expression uses the built-in ${quote(to)}, and this variable would take its place.`);
  }
  return rewriteNames(document, (name, bound) => {
    if (name !== from || bound.includes(from)) return name;
    if (bound.includes(to)) throw new Refusal(`A subtree that shares this variable binds its own ${quote(to)}.`);
    return to;
  });
}

/** The tasks that use each variable. A subtree's task stands for the inline tree in it. */
export function usesOf(document: TreeDocument): Map<string, DocumentTask[]> {
  const tasks = tasksOf(document);
  const uses = new Map<string, DocumentTask[]>();
  namesByTask(document).forEach((names, place) => {
    for (const name of names) (uses.get(name) ?? uses.set(name, []).get(name)!).push(tasks[place]);
  });
  return uses;
}

/** The other files that may share a variable by its name, and that a rename does not reach. */
export function filesSharing(document: TreeDocument, name: string): string[] {
  const inTask = ({ ref, bind, tree, children }: JsonObject): string[] => {
    const below = Array.isArray(children) ? children.map(objectIn).flatMap(inTask) : [];
    if (memberOf(bind, name) !== undefined) return below;
    const inside = tree === undefined ? [] : inTask(objectIn(memberOf(tree, 'root')));
    return [...(typeof ref === 'string' ? [ref] : []), ...inside, ...below];
  };
  const tasks = tasksOf(document).map(({ fields }) => fields);
  return [...new Set([...tasks.flatMap(inTask), ...namesIn([document.fields.variables, tasks], '$tree')])];
}

function requireFree(document: TreeDocument, name: string): void {
  if (name === '') throw new Refusal('A variable needs a name.');
  if (variablesOf(document).has(name)) throw new Refusal(`There is already a variable ${quote(name)}.`);
}

function withDeclaration(document: TreeDocument, name: string, declaration: JsonObject | undefined): TreeDocument {
  return withTreeField(document, 'variables', withMember(document.fields.variables, name, declaration));
}
