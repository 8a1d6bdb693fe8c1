import { Conditional } from '../../base-tasks/conditional';
import { isKey, isVariable } from '../../blackboard/variable';
import { describe, quote } from '../../common/text';
import { param } from '../../definition/param';
import { MISTAKE } from '../../definition/private-hooks';
import { builtIn, type Options, type TaskMeta } from '../../definition/task-class';

export const OPERATORS = ['==', '!=', '<', '<=', '>', '>='] as const;

/** `==` and `!=` are strict. The others are false if a side is `null` or `undefined`. */
export type CompareOperator = (typeof OPERATORS)[number];

/** Succeeds if the comparison holds. Each side is a constant, a variable or a computed value. While it is watched, it is checked only when one of its variables changes. */
export class Compare extends Conditional {
  static override readonly meta: TaskMeta = builtIn('compare');
  static override readonly stateless = true;
  static override readonly polled = false;

  left = param<unknown>(undefined);
  operator = param.required<CompareOperator>({ choices: OPERATORS });
  right = param<unknown>(undefined);

  /** @internal */
  static [MISTAKE]({ left, operator, right }: Options): string | undefined {
    return comparisonMistake(left, operator, right);
  }

  override onUpdate(): boolean {
    return holds(this.left.value, this.operator.value, this.right.value);
  }
}

export function holds(left: unknown, operator: CompareOperator, right: unknown): boolean {
  if (operator === '==') return left === right;
  if (operator === '!=') return left !== right;
  // JavaScript would take null for 0, and so find an unset distance to be in range.
  if (left === null || right === null) return false;
  const a = left as number;
  const b = right as number;
  if (operator === '<') return a < b;
  if (operator === '<=') return a <= b;
  return operator === '>' ? a > b : a >= b;
}

/** Complains of a comparison whose answer is settled by what its sides are, whatever their values come to be. */
export function comparisonMistake(left: unknown, operator: unknown, right: unknown): string | undefined {
  const isAmiss = (side: unknown, other: unknown): boolean => {
    const [kind, otherKind] = [kindOf(side), kindOf(other)];
    const isUnset = side === null || side === undefined;
    if (operator !== '==' && operator !== '!=') {
      const isWord = typeof side === 'string' && Number.isNaN(+side);
      return isUnset || kind === 'function' || (isWord && otherKind === 'number');
    }
    if (kind === 'any') return false;
    const choices = isKey(other) && !isVariable(side) && other.choices;
    return choices ? !choices.includes(side) : otherKind !== 'any' && otherKind !== kind;
  };
  if (!OPERATORS.includes(operator as CompareOperator) || !(isAmiss(left, right) || isAmiss(right, left)))
    return undefined;
  const show = (side: unknown): string => (isVariable(side) ? `the variable ${quote(side.name)}` : describe(side));
  return `The answer to ${show(left)} ${operator} ${show(right)} never changes. Compare a variable or a computed value with what it can hold.`;
}

function kindOf(side: unknown): string {
  if (isVariable(side)) return side.valueType ?? 'any';
  return side === undefined || typeof side === 'object' ? 'any' : typeof side;
}
