// One form for the tasks of a file and those of a running game, in which the two can be compared.
import { OPTION_FIELDS } from '../../../data/files/format';
import { isUnset } from '../../../data/files/merge-variant';
import type { WrittenTree } from '../../../debug/remote/protocol';
import { cached } from '../../../runtime/common/cached';
import { isPlainObject } from '../../../runtime/common/plain-data';
import { memberOf, nameIn } from '../document/json';
import { objectIn, textIn } from '../document/task-facts';
import type { DocumentTask } from '../document/tree-document';

/** A task and all below it. */
export interface Branch {
  /** Its key in the editor, or its id in the game. */
  readonly key: string;
  readonly type: string;
  /** Its params, bindings and options, as a file writes them. Comments and layout do not change a run, and are left out. */
  readonly options: ReadonlyMap<string, unknown>;
  readonly children: readonly Branch[];
  /** For a subtree task of the game, the tree that it runs. */
  readonly inner?: { readonly name: string; readonly root: Branch };
}

export const branchOfTask: (task: DocumentTask) => Branch = cached(({ key, fields, children }: DocumentTask) => {
  const options = [
    ...OPTION_FIELDS.filter((name) => name !== 'comment').map((name) => [name, fields[name]] as const),
    ...Object.entries(objectIn(fields.params)),
  ].filter(([, value]) => !isUnset(value));
  const bindings = Object.entries(objectIn(fields.bind)).map(([name, value]) => [`bind ${name}`, value] as const);
  return {
    key,
    // Both types are one class, which is a guard when it has a child.
    type: fields.type === 'guard' ? 'condition' : (textIn(fields.type) ?? 'task'),
    options: new Map([...options, ...bindings].filter(([, value]) => value !== undefined)),
    children: children.map(branchOfTask),
  };
});

/** Undefined only for a message without tasks. */
export const branchOfGame = cached(({ tasks }: WrittenTree): Branch | undefined => {
  const made: (Branch & { children: Branch[] })[] = [];
  for (const { id: key, parent, type, options } of tasks) {
    const branch = { key, type, options: new Map(options), children: [] };
    const name = tasks[parent]?.tree;
    if (name === undefined) made[parent]?.children.push(branch);
    else Object.assign(made[parent] ?? {}, { inner: { name, root: branch } });
    made.push(branch);
  }
  return made[0];
});

/** In depth-first order. It does not enter subtrees. */
export function tasksIn(root: Branch, found: Branch[] = []): Branch[] {
  found.push(root);
  for (const child of root.children) tasksIn(child, found);
  return found;
}

export function nameOfBranch({ options, inner, type }: Branch): string {
  return textIn(options.get('name')) || inner?.name || type;
}

/** The names of the options in which two tasks differ. */
export function differingOptions(mine: Branch, theirs: Branch): string[] {
  const names = new Set([...Array.from(mine.options.keys()), ...Array.from(theirs.options.keys())]);
  return Array.from(names).filter((name) => !agrees(mine.options.get(name), theirs.options.get(name)));
}

export function isSameTask(mine: Branch, theirs: Branch): boolean {
  return mine.type === theirs.type && differingOptions(mine, theirs).length === 0;
}

export function isSameBranch(mine: Branch, theirs: Branch): boolean {
  if (mine.children.length !== theirs.children.length || !isSameTask(mine, theirs)) return false;
  return mine.children.every((child, place) => isSameBranch(child, theirs.children[place]));
}

/** A value that the game could not write agrees with any that is set. */
function agrees(mine: unknown, theirs: unknown): boolean {
  if (memberOf(theirs, '$unwritten') === true) return mine !== undefined;
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    return mine.length === theirs.length && mine.every((element, place) => agrees(element, theirs[place]));
  }
  if (!isPlainObject(mine) || !isPlainObject(theirs)) return mine === theirs;
  // The game may have reached a tree from a file in another folder.
  const [myFile, theirFile] = [mine, theirs].map((value) => nameIn(value, '$tree')?.split('/').at(-1));
  if (myFile !== undefined) return myFile === theirFile || memberOf(theirs.$tree, '$unwritten') === true;
  return Object.keys({ ...mine, ...theirs }).every((name) => agrees(memberOf(mine, name), memberOf(theirs, name)));
}
