import type { Compiler } from './compiler';
import { orderOthers } from './faults';
import { LIMITS, OF_ONE, OF_TWO, ORDERINGS } from './numbers';
import { isTruthy, isUnset, register, type Evaluate } from './register';
import type { TermOf } from './syntax';

export function compileUnary(term: TermOf<'unary'>, compiler: Compiler): Evaluate {
  const { operator, operand: inner } = term;
  const operand = compiler.compile(inner);
  if (operator === '!') return (agent, context, subject) => !isTruthy(operand(agent, context, subject));
  return OF_ONE[operator](operand, compiler.otherwise(operator, term, inner));
}

export function compileArithmetic(term: TermOf<'arithmetic'>, compiler: Compiler): Evaluate {
  const { operator, left, right } = term;
  return OF_TWO[operator](
    compiler.compile(left),
    compiler.compile(right),
    compiler.otherwise(operator, term, left, right),
  );
}

export function compileOrdering(term: TermOf<'ordering'>, compiler: Compiler): Evaluate {
  const left = compiler.compile(term.left);
  const limit = term.right.kind === 'literal' ? term.right.value : undefined;
  const others = (a: unknown, b: unknown): boolean => orderOthers(compiler.expression.text, term, a, b);
  if (typeof limit === 'number') return LIMITS[term.operator](left, limit, others);
  return ORDERINGS[term.operator](left, compiler.compile(term.right), others);
}

export function compileEquality(term: TermOf<'equality'>, compiler: Compiler): Evaluate {
  const ifSame = term.operator === '==';
  const left = compiler.compile(term.left);
  const right = compiler.compile(term.right);
  return (agent, context, subject) => {
    const a = left(agent, context, subject);
    const x = register.value;
    const b = right(agent, context, subject);
    if (typeof a === 'number' && typeof b === 'number') return (x === register.value) === ifSame;
    return (a === b || (isUnset(a) && isUnset(b))) === ifSame;
  };
}

export function compileLogic(term: TermOf<'logic'>, compiler: Compiler): Evaluate {
  const { allowsMissing } = compiler;
  compiler.allowsMissing ||= term.operator === '??';
  const left = compiler.compile(term.left);
  compiler.allowsMissing = allowsMissing;
  const right = compiler.compile(term.right);
  if (term.operator === '??') {
    return (agent, context, subject) => left(agent, context, subject) ?? right(agent, context, subject);
  }
  const goesOnIf = term.operator === '&&';
  return (agent, context, subject) => {
    const held = left(agent, context, subject);
    return isTruthy(held) === goesOnIf ? right(agent, context, subject) : held;
  };
}
