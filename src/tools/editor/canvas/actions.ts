// Edits as the user makes them: checked first, named for the history, and followed by a fitting selection.
import { refusalOf as refusalFrom } from '../document/refusal';
import { droppedSettings, retype } from '../document/retype';
import { insert, lineOf, move, remove, unwrap, type Spot } from '../document/shape-edits';
import { noteOnSpot, quotedName, refusalOf, roomIn, spotNear, unwrapRefusalOf } from '../document/spots';
import { capacityOf } from '../document/task-facts';
import { taskOf, withTaskFields, type DocumentTask } from '../document/tree-document';
import type { Item } from '../palette/items';
import type { Editing, Purpose } from './editing';
import { isInGroup, moveGroup, wrapGroup } from './group-actions';

/** Says why, if the task cannot go there. */
export function isRefused({ document, palette, say }: Editing, task: DocumentTask, spot: Spot): boolean {
  const refusal = refusalOf(document, palette, task, spot);
  if (refusal) say(refusal);
  return refusal !== undefined;
}

/** Whether the quick search should offer the item. */
export function suits({ document, palette }: Editing, item: Item, purpose: Purpose): boolean {
  if (purpose.at !== 'around' && purpose.at !== 'instead') return true;
  const task = { key: '', fields: item.fields, children: [] };
  if (purpose.at === 'around') return capacityOf(task, palette) > 0 && item.note !== 'condition';
  const children = lineOf(document, purpose.key).at(-1)?.children ?? [];
  return children.length === 0 || (capacityOf(task, palette) > 0 && roomIn({ ...task, children }, palette) >= 0);
}

/** With no purpose it goes near the selection. A parent that has no room there wraps the selection. */
export function addItem(editing: Editing, item: Item, purpose?: Purpose): void {
  const { document, palette, selected, change } = editing;
  if (purpose?.at === 'instead') {
    const old = lineOf(document, purpose.key).at(-1);
    if (!old) return;
    const refusal = refusalFrom(() => {
      const next = retype(document, palette, old.key, item.fields);
      const dropped = droppedSettings(old, lineOf(next, old.key).at(-1)!);
      const note = dropped.length > 0 ? `The new type has no ${dropped.join(', ')}. Undo brings the old one back.` : '';
      change(next, `Change the type of ${quotedName(old)}`, old.key, note);
    });
    if (refusal) editing.say(refusal);
    return;
  }
  const task = taskOf(item.fields);
  let spot = purpose ?? spotNear(document, palette, selected);
  const isParent = item.kind !== 'conditional' && capacityOf(task, palette) > 0;
  if (!purpose && isParent && refusalOf(document, palette, task, spot)) {
    spot = { at: 'around', key: selected ?? document.root!.key };
  }
  if (spot.at === 'around' && isInGroup(editing, spot.key)) return wrapGroup(editing, task);
  if (isRefused(editing, task, spot)) return;
  const label = `${spot.at === 'around' ? 'Wrap in' : 'Add'} ${quotedName(task)}`;
  change(insert(document, task, spot), label, task.key, purpose ? undefined : noteOnSpot(document, selected, spot));
}

export function moveTask(editing: Editing, task: DocumentTask, spot: Spot): void {
  if (isInGroup(editing, task.key)) return moveGroup(editing, spot);
  if (isRefused(editing, task, spot)) return;
  editing.change(move(editing.document, task.key, spot), `Move ${quotedName(task)}`, task.key);
}

export function deleteTask({ document, change }: Editing, task: DocumentTask, verb = 'Delete'): void {
  const parent = lineOf(document, task.key).at(-2);
  const place = parent?.children.indexOf(task) ?? 0;
  const neighbour = parent?.children[place + 1] ?? parent?.children[place - 1] ?? parent;
  change(remove(document, task.key), `${verb} ${quotedName(task)}`, neighbour?.key);
}

export function unwrapTask({ document, palette, change, say }: Editing, task: DocumentTask): void {
  const refusal = unwrapRefusalOf(document, palette, task.key);
  if (refusal) return say(refusal);
  const { abort = 'none' } = task.fields;
  const note = abort === 'none' ? '' : `The abort type of ${quotedName(task)} went with it. Undo brings it back.`;
  change(unwrap(document, task.key), `Unwrap ${quotedName(task)}`, task.children[0].key, note);
}

export function toggleDisabled({ document, change }: Editing, task: DocumentTask): void {
  const wasDisabled = task.fields.disabled === true;
  const next = withTaskFields(document, task.key, { disabled: wasDisabled ? undefined : true });
  change(next, `${wasDisabled ? 'Enable' : 'Disable'} ${quotedName(task)}`, task.key);
}
