// A branch as a tree file of its own, for the clipboard and for extracting a subtree.
import { quote } from '../../../runtime/common/text';
import { FORMAT, VERSION } from '../../../data/files/format';
import type { FileData, Palette } from '../protocol';
import { memberOf, nameIn } from './json';
import { rebase, refTo } from './refs';
import { Refusal } from './refusal';
import { insert, lineOf, replace, weigh, type Spot } from './shape-edits';
import { quotedName, refusalOf, roomIn } from './spots';
import { nameOf, objectIn } from './task-facts';
import { referredIds, withRenamedReferences } from './task-references';
import { dataOf, documentOf, mapTasks, taskOf, tasksOf, type DocumentTask, type TreeDocument } from './tree-document';
import { namesByTask } from './variable-reach';
import { weightIn } from './weights';

/** With the declarations of the variables that it uses. `layout.weight` has its weight: a number, an expression, or a variable's name. */
export function branchOf(document: TreeDocument, root: DocumentTask): TreeDocument {
  const given = weightIn(lineOf(document, root.key).at(-2), root.key);
  const weight = nameIn(given, '$var') ?? given;
  const holder = taskOf({ params: { weight: given } });
  const mentions = namesByTask({ fields: document.fields, root: { ...holder, children: [root] } });
  const used = new Set(mentions.flatMap((names) => [...names]));
  const declared = Object.entries(objectIn(document.fields.variables)).filter(([name]) => used.has(name));
  const variables = declared.length > 0 ? Object.fromEntries(declared) : undefined;
  return {
    fields: {
      format: FORMAT,
      version: VERSION,
      name: nameOf(root),
      variables,
      ...(weight !== undefined && { layout: { weight } }),
    },
    root,
  };
}

/** Inserts a branch whose keys are new. An id that is taken is changed, and a variable that is declared is kept. */
export function graft(document: TreeDocument, palette: Palette, branch: TreeDocument, spot: Spot): TreeDocument {
  const { root } = withFreeIds(branch, palette, document);
  const kept = memberOf(branch.fields.layout, 'weight');
  const isAsWritten = typeof kept === 'number' || nameIn(kept, '$expr') !== undefined;
  const weight = typeof kept === 'string' ? { $var: kept } : isAsWritten ? kept : undefined;
  const grown = root ? weigh(insert(document, root, spot), root.key, weight) : document;
  const declared = objectIn(document.fields.variables);
  const added = Object.entries(objectIn(branch.fields.variables)).filter(([name]) => !Object.hasOwn(declared, name));
  if (grown === document || added.length === 0) return grown;
  return { ...grown, fields: { ...grown.fields, variables: { ...declared, ...Object.fromEntries(added) } } };
}

export interface Duplication {
  readonly document: TreeDocument;
  readonly copy: DocumentTask;
  /** The parent had no room, so the task and its copy are in a new sequence. */
  readonly isWrapped: boolean;
}

/**
 * Puts a copy right after a task, under the same parents and with the same weight. It may throw a `Refusal`.
 * `made` is the copy, if the caller has made it and given it free ids.
 */
export function duplicate(document: TreeDocument, palette: Palette, key: string, made?: DocumentTask): Duplication {
  const [parent, task] = [-2, -1].map((place) => lineOf(document, key).at(place));
  const branch = { ...documentOf(dataOf(branchOf(document, task!))), ...(made && { root: made }) };
  const copy = branch.root!;
  // A disabled copy takes no room.
  const takesRoom = !parent || copy.fields.disabled !== true;
  const isWrapped = parent !== undefined && takesRoom && roomIn(parent, palette) <= 0;
  const host = isWrapped ? insert(document, taskOf({ type: 'sequence' }), { at: 'around', key }) : document;
  const refusal = takesRoom && refusalOf(host, palette, copy, { at: 'after', key });
  if (refusal) throw new Refusal(refusal);
  return { document: graft(host, palette, branch, { at: 'after', key }), copy, isWrapped };
}

/** A task reference reaches only the tasks of its own file. */
export function extractRefusalOf(document: TreeDocument, palette: Palette, key: string): string | undefined {
  const tasks = tasksOf(document);
  const inside = new Set(tasksOf({ fields: {}, root: lineOf(document, key).at(-1) }));
  for (const task of tasks) {
    for (const id of referredIds(task, palette)) {
      const target = tasks.find(({ fields }) => fields.id === id);
      if (!target || inside.has(task) === inside.has(target)) continue;
      return (
        `${quotedName(task)} refers to ${quotedName(target)} by the id ${quote(id)}, and a reference cannot cross ` +
        'into another file. Extract a branch that holds both, or neither.'
      );
    }
  }
  return undefined;
}

export interface Extraction {
  /** With a subtree task in the place of the branch. It still declares the variables, which the two share. */
  readonly document: TreeDocument;
  readonly subtree: DocumentTask;
  readonly data: FileData;
}

/** Moves a branch from the document of the file `from` into the data of the file `to`. */
export function extract(document: TreeDocument, key: string, from: string, to: string): Extraction {
  const task = lineOf(document, key).at(-1)!;
  // These say how the parent treats the branch.
  const { priority, disabled, ...fields } = task.fields;
  const subtree = taskOf({ type: 'subtree', name: fields.name, priority, disabled, ref: refTo(to, from) });
  // Taken as a root, the branch leaves its weight behind.
  const root = { ...task, fields };
  const data = rebase(dataOf(branchOf({ ...document, root }, root)), from, to);
  if (fields.name === undefined) data.name = to.replace(/^.*\/|\.[^./]*$/g, '');
  return { document: replace(document, key, [subtree]), subtree, data };
}

function idsOf(document: TreeDocument): Set<unknown> {
  return new Set(tasksOf(document).map(({ fields }) => fields.id));
}

/** The branch with new ids in place of those that `document` has. Its own references follow. */
export function withFreeIds(branch: TreeDocument, palette: Palette, document: TreeDocument): TreeDocument {
  const taken = idsOf(document);
  const own = idsOf(branch);
  // A reference to a task that was deleted must not come to mean a copy of another.
  const referred = new Set([document, branch].flatMap(tasksOf).flatMap((task) => referredIds(task, palette)));
  const renamed = new Map<unknown, string>();
  for (const id of [...own]) {
    if (typeof id !== 'string' || !taken.has(id)) continue;
    const stem = id.replace(/-\d+$/, '');
    let count = 2;
    while ([taken, own, referred].some((ids) => ids.has(`${stem}-${count}`))) count++;
    own.add(`${stem}-${count}`);
    renamed.set(id, `${stem}-${count}`);
  }
  return mapTasks(branch, (task) => {
    const next = withRenamedReferences(task, palette, renamed);
    const id = renamed.get(task.fields.id);
    return { ...next, fields: { ...next.fields, ...(id !== undefined && { id }) } };
  });
}
