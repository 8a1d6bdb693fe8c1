// What an explanation shows of one evaluation.
import type { Traces } from '../../runtime/engine/program/traces';
import type { Checked } from './compiler';
import { childrenOf, type Term } from './syntax';

/** `values` has the value of each term that was worked out. */
export function partsOf(expression: Checked, values: ReadonlyMap<Term, unknown>): Traces['parts'] {
  const { text, term } = expression;
  const textOf = ({ start, end }: Term): string => text.slice(start, end);
  const clause = decidingClause(term, values);
  const inputs = inputsOf(clause, expression).filter((input) => input !== clause && values.has(input));
  return {
    text,
    clause: [textOf(clause), values.get(clause)],
    inputs: Array.from(new Map(inputs.map((input) => [textOf(input), values.get(input)]))),
  };
}

/** One false side settles an `and`, and one true side an `or`. Otherwise both sides matter. */
function decidingClause(term: Term, values: ReadonlyMap<Term, unknown>): Term {
  if (term.kind !== 'logic' || term.operator === '??') return term;
  if (Boolean(values.get(term)) === (term.operator === '&&')) return term;
  return decidingClause(values.has(term.right) ? term.right : term.left, values);
}

/** The terms that bring a value in from outside: variables, whole paths, `time`, and calls that look at the game. */
function inputsOf(term: Term, expression: Checked): Term[] {
  if (term.kind === 'name') return term.name === 'time' || expression.variables.has(term.name) ? [term] : [];
  if (term.kind === 'member') return [term, ...inputsOf(term.key, expression)];
  const inner = childrenOf(term).flatMap((child) => inputsOf(child, expression));
  const looks = term.kind === 'call' && (term.name === 'distance' || expression.functions.has(term.name));
  return looks ? [term, ...inner] : inner;
}
