// The clipboard holds a tree file, whose references are relative to the editor's folder.
import { isPlainObject } from '../../../runtime/common/plain-data';
import { messageOf } from '../../../runtime/common/text';
import { printJson } from '../../../data/files/print-json';
import { Source } from '../../../data/input/source';
import { branchOf, graft } from '../document/branches';
import { originsIn, originsOf, withCopiedTransitions, withOrigins } from '../document/copied-states';
import { bundleOf, duplicateAll, graftAll, isBundle } from '../document/group-edits';
import { rebase } from '../document/refs';
import { noteOnSpot, quotedName, spotNear } from '../document/spots';
import { dataOf, documentOf, withTaskFields, type DocumentTask, type TreeDocument } from '../document/tree-document';
import { isRefused } from './actions';
import type { Editing } from './editing';
import { applyEdit, selectedBranches } from './group-actions';

/** For the menu's Paste, in a browser that does not let a page read the clipboard. */
let lastCopied = '';
/** The copies that the browser has yet to put on the clipboard. */
let unfinishedCopies = 0;

export function copySelection(editing: Editing): void {
  const { document, palette, selection, file, say } = editing;
  const tasks = selectedBranches(editing);
  const copy = tasks.length > 1 ? bundleOf(document, selection) : branchOf(document, tasks[0]);
  lastCopied = printJson(rebase(dataOf(withOrigins(copy, originsOf(document, palette, tasks))), file, ''));
  unfinishedCopies++;
  navigator.clipboard
    .writeText(lastCopied)
    .catch(() => say("The browser refused the clipboard. Paste from a task's menu still works in this page."))
    .finally(() => unfinishedCopies--);
}

/** A paste that comes right after a copy may find the clipboard's earlier text. */
export function textToPaste(found: string): string {
  return unfinishedCopies > 0 ? lastCopied : found;
}

export function readClipboard(): Promise<string> {
  return navigator.clipboard.readText().catch(() => lastCopied);
}

/** Takes a tree file, or one task's JSON. */
export function pasteText(editing: Editing, text: string): void {
  const { document, palette, selected, file, say } = editing;
  let branch: TreeDocument;
  try {
    const data = new Source(text).json();
    if (!isPlainObject(data)) throw new TypeError('It is not an object.');
    branch = documentOf(rebase('root' in data ? data : { root: data }, '', file));
    if (typeof branch.root?.fields.type !== 'string') throw new TypeError('A task must have a "type".');
  } catch (error) {
    return say(`The clipboard holds no task or tree file. ${messageOf(error)}`);
  }
  const spot = spotNear(document, palette, selected);
  // An empty tree has room for one task, so there the parent that holds several stays.
  if (isBundle(branch) && spot.at === 'root') branch = withTaskFields(branch, branch.root.key, { layout: undefined });
  const isSeveral = isBundle(branch);
  const tasks = isSeveral ? branch.root!.children : [branch.root!];
  if (!isSeveral && isRefused(editing, tasks[0], spot)) return;
  applyEdit(editing, `Paste ${nameOfAll(tasks)}`, () => {
    const keys = tasks.map(({ key }) => key);
    const grown = (isSeveral ? graftAll : graft)(document, palette, branch, spot);
    const { document: next, note } = withCopiedTransitions(document, grown, palette, originsIn(branch), keys);
    return [next, keys, sentences(noteOnSpot(document, selected, spot), note)];
  });
}

export function duplicateSelection(editing: Editing): void {
  const { document, palette, selection } = editing;
  const tasks = selectedBranches(editing);
  applyEdit(editing, `Duplicate ${nameOfAll(tasks)}`, () => {
    const { document: grown, copies, wrapped } = duplicateAll(document, palette, selection);
    const origins = originsOf(document, palette, tasks);
    const { document: next, note } = withCopiedTransitions(document, grown, palette, origins, copies);
    const notes = wrapped.map(
      (task) => `Its parent has no room, so ${quotedName(task)} and its copy are in a new sequence.`,
    );
    return [next, copies, sentences(...notes, note)];
  });
}

function nameOfAll(tasks: readonly DocumentTask[]): string {
  return tasks.length === 1 ? quotedName(tasks[0]) : `${tasks.length} tasks`;
}

function sentences(...notes: (string | undefined)[]): string {
  return notes.filter(Boolean).join(' ');
}
