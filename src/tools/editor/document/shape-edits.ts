// Changes to a tree's shape. They do as they are told: `refusalOf` says beforehand whether one makes sense.
import { objectIn } from './task-facts';
import { mapTasks, type DocumentTask, type TreeDocument } from './tree-document';
import { sharesOf, weightIn, weightsOf, withWeights } from './weights';

/** Where a task goes. `inside` is as the last child, and `around` makes it the parent of the task there. */
export type Spot =
  { readonly at: 'root' } | { readonly at: 'before' | 'after' | 'inside' | 'around'; readonly key: string };

/** From the root down to the task, or empty if the document does not have it. */
export function lineOf({ root }: TreeDocument, key: string | undefined): DocumentTask[] {
  const line: DocumentTask[] = [];
  const visit = (task: DocumentTask): boolean => {
    line.push(task);
    if (task.key === key || task.children.some(visit)) return true;
    line.pop();
    return false;
  };
  if (root && key !== undefined) visit(root);
  return line;
}

export function insert(document: TreeDocument, task: DocumentTask, spot: Spot): TreeDocument {
  if (spot.at === 'root') return { ...document, root: task };
  const [parent, target] = [-2, -1].map((place) => lineOf(document, spot.key).at(place));
  if (!target) return document;
  if (spot.at === 'inside') return setChildren(document, target, [...target.children, task]);
  if (spot.at === 'around') {
    // A priority ranks a whole branch, so it stays at the top of it. So does being disabled, if the wrapper holds no more.
    const lifted = ['priority', ...(task.children.length === 0 ? ['disabled'] : [])];
    const entries = Object.entries(target.fields).filter(
      ([name, value]) => lifted.includes(name) && value !== undefined,
    );
    const wrapper = { ...task, fields: { ...task.fields, ...Object.fromEntries(entries) } };
    const cleared = Object.fromEntries(entries.map(([name]) => [name, undefined]));
    const wrapped = entries.length === 0 ? target : { ...target, fields: { ...target.fields, ...cleared } };
    return replace(document, target.key, [withChildren(wrapper, [...wrapper.children, wrapped])]);
  }
  if (!parent) return document;
  const children = [...parent.children];
  children.splice(children.indexOf(target) + Number(spot.at === 'after'), 0, task);
  return setChildren(document, parent, children);
}

export function remove(document: TreeDocument, key: string): TreeDocument {
  return replace(document, key, []);
}

/** Removes a task, and leaves its children in its place. They take its priority, share its weight, and stay disabled. */
export function unwrap(document: TreeDocument, key: string): TreeDocument {
  const [parent, task] = [-2, -1].map((place) => lineOf(document, key).at(place));
  if (!task) return document;
  const { priority, disabled } = task.fields;
  const handed = { ...(priority !== undefined && { priority }), ...(disabled === true && { disabled }) };
  const heirs = task.children.map((child) => ({ ...child, fields: { ...child.fields, ...handed } }));
  const next = replace(document, key, heirs);
  if (!parent) return next;
  const shares = sharesOf(task, weightIn(parent, key) ?? 1);
  return mapTasks(next, (other) => (other.key === parent.key ? withWeights(other, shares) : other));
}

/** Gives a task that weight, if its parent draws by weight. */
export function weigh(document: TreeDocument, key: string, weight: unknown): TreeDocument {
  const parent = lineOf(document, key).at(-2);
  if (!parent || weight === undefined) return document;
  return mapTasks(document, (task) => (task === parent ? withWeights(task, new Map([[key, weight]])) : task));
}

/** Gives the same document if that is where the task is already, or if the spot is in its own branch. */
export function move(document: TreeDocument, key: string, spot: Spot): TreeDocument {
  if (spot.at === 'root' || lineOf(document, spot.key).some((task) => task.key === key)) return document;
  const [parent, task] = [-2, -1].map((place) => lineOf(document, key).at(place));
  if (!parent || !task) return document;
  const without = remove(document, key);
  const moved = insert(without, task, spot);
  if (moved === without) return document;
  const adopter = lineOf(moved, key).at(-2);
  if (spot.at === 'around') return moved;
  if (adopter?.key !== parent.key) return weigh(moved, key, weightIn(parent, key));
  // Within one parent it is a single change, so that the task keeps its weight.
  const isSame = adopter.children.every((child, place) => child === parent.children[place]);
  return isSame ? document : setChildren(document, parent, adopter.children);
}

/** Puts tasks in the place of one. The root has room for one, so it is never replaced by more. */
export function replace(document: TreeDocument, key: string, heirs: readonly DocumentTask[]): TreeDocument {
  const [parent, task] = [-2, -1].map((place) => lineOf(document, key).at(place));
  if (!task) return document;
  if (!parent) return heirs.length > 1 ? document : { ...document, root: heirs[0] };
  const children = parent.children.flatMap((child) => (child === task ? heirs : [child]));
  return setChildren(document, parent, children, task);
}

function setChildren(
  document: TreeDocument,
  parent: DocumentTask,
  children: readonly DocumentTask[],
  replaced?: DocumentTask,
): TreeDocument {
  return mapTasks(document, (task) => (task.key === parent.key ? withChildren(task, children, replaced) : task));
}

/** Keeps the fields that depend on the children in step. New children take the weight of the one they replace. */
function withChildren(task: DocumentTask, children: readonly DocumentTask[], replaced?: DocumentTask): DocumentTask {
  let { fields } = task;
  if (fields.kind === 'conditional' && children.length > 0) fields = { ...fields, kind: 'guard' };
  if (fields.kind === 'guard' && children.length === 0 && fields.abort === undefined && fields.negate === undefined) {
    fields = { ...fields, kind: 'conditional' };
  }
  const params = objectIn(fields.params);
  const weights = weightsOf(task);
  if (weights) {
    const old = new Map<string | undefined, unknown>(task.children.map(({ key }, place) => [key, weights[place]]));
    const next = children.map(({ key }) => old.get(key) ?? old.get(replaced?.key) ?? 1);
    fields = { ...fields, params: { ...params, weights: next } };
  }
  return { ...task, fields, children };
}
