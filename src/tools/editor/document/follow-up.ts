// Every edit passes through here. What it would break is mended if it can be, and otherwise the user is told.
import { quote } from '../../../runtime/common/text';
import type { Palette } from '../protocol';
import { editOf, type Edit, type Version } from './edit';
import { isRead, isSame, memberOf } from './json';
import { withStatesKept } from './kept-states';
import { quotedName } from './spots';
import { isMachine, knowsChildrenByName, transitionsOf } from './states';
import { referredIds } from './task-references';
import { transitionCount } from './transition-lists';
import type { DocumentTask, TreeDocument } from './tree-document';
import { isDrawing, isLotto, weightIn } from './weights';

/** The tree to keep, of an edit that turned `before` into `after`. `say` gets each sentence for the user. */
export function followUp(before: TreeDocument, after: TreeDocument, palette: Palette, say?: Edit['say']): TreeDocument {
  const edit = editOf(before, after, palette, say);
  const kept = withStatesKept(edit);
  for (const old of edit.before.tasks) {
    if (knowsChildrenByName(old, palette)) noteDissolved(old, edit);
    if (isDrawing(old)) noteWeights(old, edit);
  }
  noteReferences(edit);
  return kept;
}

/** Tells of a machine or a switch that is gone, while its children are not. */
function noteDissolved(old: DocumentTask, { after, palette, say }: Edit): void {
  const task = after.task(old.key);
  const heir = old.children.find(({ key }) => after.task(key));
  if (!heir || task?.fields.type === old.fields.type) return;
  if (!isMachine(old, palette)) return say(`The switch ${quotedName(old)} is gone, and so are its cases.`);
  // A change of type names the params that it drops.
  if (task) return;
  const parent = after.parent(heir.key);
  const count = transitionsOf(old).length;
  // A machine above it has taken its transitions.
  if (count === 0 || (parent && isMachine(parent, palette))) return;
  say(`${quotedName(old)} took ${transitionCount(count)} with it. Undo brings back the machine.`);
}

function noteWeights(old: DocumentTask, edit: Edit): void {
  const { before, after, say } = edit;
  const task = after.task(old.key);
  // A change of type names the params that it drops.
  if (task && !isDrawing(task)) return;
  const weights = memberOf(old.fields.params, 'weights');
  if (task && isRead(weights) && !hasSamePlaces(old, task, edit)) {
    say(`The weights of ${quotedName(task)} are read as one list, which must now fit its children in their new order.`);
  }
  if (task && isLotto(task) && (hasDissolved(old, after) || hasDissolved(task, before))) {
    say(`A lotto takes only whole numbers, so check the weights of ${quotedName(task)}.`);
  }
  const isStillWeighted = (key: string): boolean => {
    const parent = after.parent(key);
    if (!parent) return false;
    // The wrapper of a single task has taken its weight.
    if (parent.key === old.key || (parent.children.length === 1 && !before.task(parent.key))) return true;
    if (!isDrawing(parent) || isRead(weights) || isRead(memberOf(parent.fields.params, 'weights'))) return false;
    // The children of an unwrapped task have shares of its weight.
    return !task || isSame(weightIn(parent, key) ?? 1, weightIn(old, key));
  };
  const unweighted = old.children.filter(
    ({ key }) => weights !== undefined && after.task(key) && !isStillWeighted(key),
  );
  if (unweighted.length > 0) {
    say(`The weight that ${quotedName(old)} gave ${unweighted.map(quotedName).join(', ')} no longer applies.`);
  }
}

/** Whether each child is where it was, or stands in for the one that was there. */
function hasSamePlaces(old: DocumentTask, task: DocumentTask, { before, after }: Edit): boolean {
  const isInPlace = ({ key }: DocumentTask, place: number): boolean => {
    const former = old.children[place].key;
    return (
      key === former ||
      (before.parent(key)?.key !== old.key &&
        after.parent(former)?.key !== old.key &&
        !(before.task(key) && after.task(former)))
    );
  };
  return task.children.length === old.children.length && task.children.every(isInPlace);
}

/** Whether it has a child that the other version lacks, though that version has several of the child's children. */
function hasDissolved({ children }: DocumentTask, other: Version): boolean {
  return children.some(
    (child) => !other.task(child.key) && child.children.filter(({ key }) => other.task(key)).length > 1,
  );
}

function noteReferences({ before, after, palette, say }: Edit): void {
  const targetIn = ({ tasks }: Version, id: string): DocumentTask | undefined =>
    tasks.find(({ fields }) => fields.id === id);
  for (const task of after.tasks) {
    for (const id of referredIds(task, palette)) {
      const old = before.task(task.key);
      if (old && !referredIds(old, palette).includes(id)) continue;
      const [was, is] = [targetIn(before, id), targetIn(after, id)];
      const start = `${quotedName(task)} refers to the id ${quote(id)}`;
      if (!is && (was || !old)) say(`${start}, which no task has now.`);
      else if (old && is && (was?.key !== is.key || was.fields.type !== is.fields.type)) {
        say(`${start}, which is now the ${String(is.fields.type)} ${quotedName(is)}.`);
      }
    }
  }
}
