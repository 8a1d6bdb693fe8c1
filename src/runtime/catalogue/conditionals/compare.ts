import { Conditional } from '../../base-tasks/conditional';
import { isVariable, sampleOf } from '../../blackboard/variable';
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
  const isAmiss = operator === '==' || operator === '!=' ? isNeverEqual : isNeverInOrder;
  return OPERATORS.includes(operator as CompareOperator) && (isAmiss(left, right) || isAmiss(right, left))
    ? `The answer to ${show(left)} ${operator} ${show(right)} never changes. Compare a variable with what it can hold.`
    : undefined;
}

function isNeverEqual(side: unknown, other: unknown): boolean {
  const kind = kindOf(side);
  if (!kind) return false;
  const choices = isVariable(other) && !isVariable(side) && other.choices;
  return choices ? !choices.includes(side) : (kindOf(other) ?? kind) !== kind;
}

function isNeverInOrder(side: unknown, other: unknown): boolean {
  if (typeof side === 'string') return Number.isNaN(+side) && kindOf(other) === 'number';
  return side === null || side === undefined || kindOf(side) === 'function';
}

/** The `typeof` of a side's values, unless they may be unset or objects. */
function kindOf(side: unknown): string | undefined {
  const value = isVariable(side) ? sampleOf(side) : side;
  return value === undefined || typeof value === 'object' ? undefined : typeof value;
}

function show(side: unknown): string {
  return isVariable(side) ? `the variable ${quote(side.name)}` : describe(side);
}
