// What an explanation shows of one evaluation.
import type { Context } from '../../runtime/base-tasks/context';
import type { RunnerContext } from '../../runtime/engine/context';
import { isBusy } from '../../runtime/engine/state/tree-flags';
import { trace } from '../../runtime/engine/trace';
import { textAt, type Span } from './syntax';

/** What this needs of a term. Only the sides of `&&` and `||` are looked at. */
interface Clause extends Span {
  readonly operator?: string;
  readonly left?: Clause;
  readonly right?: Clause;
}

/**
 * Tells a tree's tracers how an evaluation went. `inputs` are the terms that bring a value in from outside, and `values`
 * has the value of each of those, and of each clause, that was worked out.
 */
export function tellParts(
  context: Context,
  text: string,
  term: Clause,
  inputs: readonly Span[],
  values: ReadonlyMap<Span, unknown>,
): void {
  const { runner } = context as unknown as RunnerContext;
  // Outside a hook there is no telling which task reads it.
  if (!isBusy(runner)) return;
  const clause = decidingClause(term, values);
  const shown = inputs.filter(
    (input) => input !== clause && input.start >= clause.start && input.end <= clause.end && values.has(input),
  );
  trace(runner, 'parts', runner.program.nodes[runner.current], {
    text,
    clause: [textAt(text, clause), values.get(clause)],
    inputs: Array.from(new Map(shown.map((input) => [textAt(text, input), values.get(input)]))),
  });
}

/** One false side settles an `and`, and one true side an `or`. Otherwise both sides matter. */
function decidingClause(term: Clause, values: ReadonlyMap<Span, unknown>): Clause {
  if (term.operator !== (values.get(term) ? '||' : '&&')) return term;
  return decidingClause(values.has(term.right!) ? term.right! : term.left!, values);
}
