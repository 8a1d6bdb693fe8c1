// The `weights` of a parent that draws a child. They are a list beside the children, so edits must keep the two in step.
import { spellName } from '../../../data/expressions/tokens';
import { isRead, nameIn } from './json';
import { objectIn } from './task-facts';
import { isEnabled, type DocumentTask } from './tree-document';

/** Nothing unless the task draws a child, and lists one weight for each. */
export function weightsOf(task: DocumentTask): readonly unknown[] | undefined {
  const { fields, children } = task;
  const { weights } = objectIn(fields.params);
  return isDrawing(task) && Array.isArray(weights) && weights.length === children.length ? weights : undefined;
}

export function weightIn(parent: DocumentTask | undefined, key: string): unknown {
  return parent && weightsOf(parent)?.[parent.children.findIndex((child) => child.key === key)];
}

/** Sets the weights of children, by key. A parent with no list gets one if it needs it, with 1 for the others. */
export function withWeights(parent: DocumentTask, given: ReadonlyMap<string, unknown>): DocumentTask {
  const params = objectIn(parent.fields.params);
  const isEven = isDrawing(parent) && params.weights === undefined;
  const old = isEven ? parent.children.map(() => 1) : weightsOf(parent);
  if (!old) return parent;
  // A lotto takes only whole numbers.
  const fit = (weight: unknown): unknown => {
    if (!isLotto(parent)) return weight;
    return typeof weight === 'number' ? Math.ceil(weight) : undefined;
  };
  const weights = parent.children.map(({ key }, place) => fit(given.get(key)) ?? old[place]);
  if (weights.every((weight, place) => weight === old[place])) return parent;
  return { ...parent, fields: { ...parent.fields, params: { ...params, weights } } };
}

/** The weight of them all together. It is an expression if any of them is read when the tree runs. */
export function sumOf(weights: readonly unknown[]): unknown {
  const read = weights.filter(isRead);
  const numbers = weights.filter((weight) => typeof weight === 'number');
  const sum = rounded(numbers.reduce((total, weight) => total + weight, 0));
  const terms = sum === 0 && read.length > 0 ? read : [sum, ...read];
  return terms.length === 1 ? terms[0] : { $expr: terms.map(termOf).join(' + ') };
}

/** Divides a task's weight among its children, by key, so that together they are as likely as it was. */
export function sharesOf(task: DocumentTask, weight: unknown): Map<string, unknown> {
  const parts = weightsOf(task) ?? task.children.map(() => 1);
  const counted = parts.filter((_, place) => isEnabled(task.children[place]));
  const total = sumOf(counted.length > 0 ? counted : parts);
  const shareOf = (part: unknown): unknown => {
    if (total === 0 || part === 0) return 0;
    if (typeof total !== 'number' || typeof part !== 'number') {
      return { $expr: `${termOf(total)} > 0 ? ${termOf(weight)} * ${termOf(part)} / ${termOf(total)} : 0` };
    }
    if (part === total) return weight;
    if (typeof weight === 'number') return rounded((weight * part) / total);
    return { $expr: `${termOf(weight)}${part === 1 ? '' : ` * ${part}`} / ${total}` };
  };
  return new Map(task.children.map(({ key }, place) => [key, shareOf(parts[place])]));
}

export function isDrawing(task: DocumentTask): boolean {
  return (task.fields.type === 'weightedSelector' && task.fields.kind === undefined) || isLotto(task);
}

export function isLotto({ fields }: DocumentTask): boolean {
  return fields.type === 'mdsl.lotto' && fields.kind === undefined;
}

/** A weight as an operand in an expression. */
function termOf(weight: unknown): string {
  const [name, text] = [nameIn(weight, '$var'), nameIn(weight, '$expr')];
  if (name !== undefined) return spellName(name);
  return text === undefined ? String(Number(weight)) : `(${text})`;
}

function rounded(weight: number): number {
  return Number(weight.toPrecision(Number.isInteger(weight) ? 15 : 9));
}
