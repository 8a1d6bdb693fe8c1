// Edits of several selected branches as the user makes them. Each is one step of the history, or says why not.
import { disableAll, moveAll, removeAll, stepAll, topsOf, wrapAll } from '../document/group-edits';
import { refusalOf } from '../document/refusal';
import { lineOf, type Spot } from '../document/shape-edits';
import { quotedName, type Step } from '../document/spots';
import type { DocumentTask, TreeDocument } from '../document/tree-document';
import type { Editing } from './editing';

/** The selected tasks that are not in the branch of another. Commands act on these. */
export function selectedBranches({ document, selection }: Editing): DocumentTask[] {
  return topsOf(document, selection);
}

/** Whether the task is one of several selected branches, so that dragging or wrapping it takes the others along. */
export function isInGroup(editing: Editing, key: string): boolean {
  return editing.selection.includes(key) && selectedBranches(editing).length > 1;
}

/** Such as `3 tasks`. */
export function groupName(editing: Editing): string {
  return `${selectedBranches(editing).length} tasks`;
}

/** Makes the edit and selects the tasks that it names, unless it is refused or changes nothing. */
export function applyEdit(
  editing: Editing,
  label: string,
  edit: () => [next: TreeDocument, keys: readonly string[], note?: string],
): void {
  const refusal = refusalOf(() => {
    const [next, keys, note] = edit();
    if (next !== editing.document) editing.change(next, label, keys, note);
  });
  if (refusal) editing.say(refusal);
}

export function moveGroup(editing: Editing, spot: Spot): void {
  const { document, palette, selection } = editing;
  applyEdit(editing, `Move ${groupName(editing)}`, () => [moveAll(document, palette, selection, spot), selection]);
}

export function stepGroup(editing: Editing, step: Step): void {
  const { document, palette, selection } = editing;
  applyEdit(editing, `Move ${groupName(editing)}`, () => [stepAll(document, palette, selection, step), selection]);
}

export function wrapGroup(editing: Editing, wrapper: DocumentTask): void {
  applyEdit(editing, `Wrap ${groupName(editing)} in ${quotedName(wrapper)}`, () => {
    const { document, wrappers } = wrapAll(editing.document, editing.palette, editing.selection, wrapper);
    return [document, wrappers];
  });
}

export function deleteGroup(editing: Editing, verb = 'Delete'): void {
  const { document, selection, change } = editing;
  const parent = lineOf(document, selectedBranches(editing)[0].key).at(-2);
  change(removeAll(document, selection), `${verb} ${groupName(editing)}`, parent?.key);
}

export function isGroupDisabled(editing: Editing): boolean {
  return selectedBranches(editing).every(({ fields }) => fields.disabled === true);
}

/** Enables them if all are disabled, and otherwise disables them. */
export function toggleGroupDisabled(editing: Editing): void {
  const { document, selection, change } = editing;
  const wasDisabled = isGroupDisabled(editing);
  const label = `${wasDisabled ? 'Enable' : 'Disable'} ${groupName(editing)}`;
  change(disableAll(document, selection, !wasDisabled), label, selection);
}
