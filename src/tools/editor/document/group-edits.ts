// Edits of several tasks at once, composed of the edits of one. Each does all of its work, or throws a `Refusal`.
import type { Palette } from '../protocol';
import { branchOf, duplicate, graft, withFreeIds } from './branches';
import { Refusal } from './refusal';
import { insert, lineOf, move, remove, weigh, type Spot } from './shape-edits';
import { refusalOf, spotAtStep, type Step } from './spots';
import { capacityOf, objectIn } from './task-facts';
import {
  dataOf,
  dataOfTask,
  documentOf,
  isEnabled,
  taskOf,
  withTaskFields,
  type DocumentTask,
  type TreeDocument,
} from './tree-document';
import { sumOf, weightIn } from './weights';

/** The tasks of those keys in depth-first order, without any that is in the branch of another. */
export function topsOf({ root }: TreeDocument, keys: readonly string[]): DocumentTask[] {
  const wanted = new Set(keys);
  const visit = (task: DocumentTask): DocumentTask[] => (wanted.has(task.key) ? [task] : task.children.flatMap(visit));
  return root ? visit(root) : [];
}

/** Deletes their branches. */
export function removeAll(document: TreeDocument, keys: readonly string[]): TreeDocument {
  return topsOf(document, keys).reduce((next, { key }) => remove(next, key), document);
}

/** A task below another of them keeps its own setting, so that enabling reverses disabling. */
export function disableAll(document: TreeDocument, keys: readonly string[], isDisabled: boolean): TreeDocument {
  const fields = { disabled: isDisabled || undefined };
  return topsOf(document, keys).reduce((next, { key }) => withTaskFields(next, key, fields), document);
}

/** They arrive side by side, in the order that they had in the tree. */
export function moveAll(document: TreeDocument, palette: Palette, keys: readonly string[], spot: Spot): TreeDocument {
  const tasks = topsOf(document, keys);
  if (spot.at !== 'root' && lineOf(document, spot.key).some(({ key }) => keys.includes(key))) {
    throw new Refusal('The selected tasks cannot go into their own branches.');
  }
  let next = document;
  for (const { key } of tasks) {
    check(next, palette, lineOf(next, key).at(-1)!, spot);
    next = move(next, key, spot);
    spot = { at: 'after', key };
  }
  return next;
}

/** One step by keyboard. Earlier and later, each passes one sibling that is not selected. In and out, they go together. */
export function stepAll(document: TreeDocument, palette: Palette, keys: readonly string[], step: Step): TreeDocument {
  const tasks = topsOf(document, keys);
  if (step === 'earlier' || step === 'later') {
    return (step === 'later' ? tasks.reverse() : tasks).reduce((next, { key }) => {
      const spot = spotAtStep(next, palette, key, step);
      return spot && 'key' in spot && !keys.includes(spot.key) ? move(next, key, spot) : next;
    }, document);
  }
  checkSiblings(document, tasks, 'move in or out');
  const others = tasks.slice(1).map(({ key }) => key);
  const spot = spotAtStep(removeAll(document, others), palette, tasks[0].key, step);
  return spot ? moveAll(document, palette, keys, spot) : document;
}

/** A wrapper with room for several takes them all, in the place of the first. Of any other, each gets its own copy. */
export function wrapAll(
  document: TreeDocument,
  palette: Palette,
  keys: readonly string[],
  wrapper: DocumentTask,
): { document: TreeDocument; wrappers: string[] } {
  const tasks = topsOf(document, keys);
  const wrap = (next: TreeDocument, parent: DocumentTask, key: string): TreeDocument => {
    check(next, palette, parent, { at: 'around', key });
    return insert(next, parent, { at: 'around', key });
  };
  if (capacityOf(wrapper, palette) <= 1) {
    const copies = tasks.map(() => taskOf(dataOfTask(wrapper)));
    const next = tasks.reduce((grown, { key }, place) => wrap(grown, copies[place], key), document);
    return { document: next, wrappers: copies.map(({ key }) => key) };
  }
  checkSiblings(document, tasks, 'be wrapped together');
  const [first, ...others] = tasks.map(({ key }) => key);
  let next = moveAll(wrap(document, wrapper, first), palette, others, { at: 'after', key: first });
  const enabled = tasks.filter(isEnabled);
  // The wrapper took these from the first, which now has siblings again. It is disabled only if they all are.
  const { priority, disabled } = tasks[0].fields;
  next = withTaskFields(next, first, { priority, disabled });
  next = withTaskFields(next, wrapper.key, { disabled: enabled.length === 0 || undefined });
  // Together they stay as likely as they were. The first keeps its own weight too, if the wrapper draws by weight.
  const weights = (enabled.length > 0 ? enabled : tasks).map(({ key }) => weightOf(document, key) ?? 1);
  next = weigh(weigh(next, wrapper.key, sumOf(weights)), first, weightOf(document, first));
  return { document: next, wrappers: [wrapper.key] };
}

/** Puts a copy after each. A reference from one copied branch to another leads to that one's copy. */
export function duplicateAll(
  document: TreeDocument,
  palette: Palette,
  keys: readonly string[],
): { document: TreeDocument; copies: string[]; wrapped: DocumentTask[] } {
  const tasks = topsOf(document, keys);
  const copies = withFreeIds(documentOf(dataOf(bundleOf(document, keys))), palette, document).root!.children;
  const wrapped: DocumentTask[] = [];
  tasks.forEach((task, place) => {
    const result = duplicate(document, palette, task.key, copies[place]);
    document = result.document;
    if (result.isWrapped) wrapped.push(task);
  });
  return { document, copies: copies.map(({ key }) => key), wrapped };
}

/** Several branches as one tree file. The `layout` of its root says that it only holds them, and their weights if any. */
export function bundleOf(document: TreeDocument, keys: readonly string[]): TreeDocument {
  const children = topsOf(document, keys);
  const weights = children.map(({ key }) => weightOf(document, key));
  const fields = weights.some((weight) => weight !== undefined)
    ? { type: 'weightedSelector', params: { weights: weights.map((weight) => weight ?? 1) } }
    : { type: 'sequence' };
  return branchOf(document, { ...taskOf({ ...fields, layout: { isBundle: true } }), children });
}

/** Whether `bundleOf` made it. */
export function isBundle({ root }: TreeDocument): boolean {
  return objectIn(root?.fields.layout).isBundle === true && root!.children.length > 0;
}

/** Inserts the branches of a bundle whose keys are new. References between them follow the ids that have to change. */
export function graftAll(document: TreeDocument, palette: Palette, bundle: TreeDocument, spot: Spot): TreeDocument {
  check(document, palette, bundle.root!.children[0], spot);
  const whole = graft(document, palette, bundle, spot);
  let next: TreeDocument = { ...document, fields: whole.fields };
  for (const task of lineOf(whole, bundle.root!.key).at(-1)!.children) {
    check(next, palette, task, spot);
    next = weigh(insert(next, task, spot), task.key, weightIn(bundle.root, task.key));
    spot = { at: 'after', key: task.key };
  }
  return next;
}

function weightOf(document: TreeDocument, key: string): unknown {
  return weightIn(lineOf(document, key).at(-2), key);
}

function check(document: TreeDocument, palette: Palette, task: DocumentTask, spot: Spot): void {
  const refusal = refusalOf(document, palette, task, spot);
  if (refusal) throw new Refusal(refusal);
}

function checkSiblings(document: TreeDocument, tasks: readonly DocumentTask[], verb: string): void {
  const parents = new Set(tasks.map(({ key }) => lineOf(document, key).at(-2)));
  if (parents.size > 1) throw new Refusal(`Only tasks with the same parent can ${verb}. Drag them side by side first.`);
}
