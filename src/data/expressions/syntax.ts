// The shape of a parsed expression.
import { printable, quote } from '../../runtime/common/text';

export const MAX_LENGTH = 2000;
export const MAX_LEVELS = 64;

/** A part of an expression's text, as offsets from 0. `end` is not included. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A mistake in an expression. Its column is `start + 1`. */
export interface ExpressionProblem extends Span {
  readonly message: string;
}

export type Arithmetic = '+' | '-' | '*' | '/' | '%';
export type Ordering = '<' | '<=' | '>' | '>=';

/** `and`, `or` and `not` are read as `&&`, `||` and `!`. A term's span leaves out the brackets around it. */
export type Term = Span &
  (
    | { readonly kind: 'literal'; readonly value: number | string | boolean | null }
    /** A name in backticks is always that of a variable. */
    | { readonly kind: 'name'; readonly name: string; readonly isQuoted: boolean }
    /** For `a.b`, the key is the literal text "b". */
    | { readonly kind: 'member'; readonly holder: Term; readonly key: Term }
    | { readonly kind: 'call'; readonly name: string; readonly args: readonly Term[] }
    | { readonly kind: 'unary'; readonly operator: '-' | '!'; readonly operand: Term }
    | { readonly kind: 'arithmetic'; readonly operator: Arithmetic; readonly left: Term; readonly right: Term }
    | { readonly kind: 'ordering'; readonly operator: Ordering; readonly left: Term; readonly right: Term }
    | { readonly kind: 'equality'; readonly operator: '==' | '!='; readonly left: Term; readonly right: Term }
    | { readonly kind: 'logic'; readonly operator: '&&' | '||' | '??'; readonly left: Term; readonly right: Term }
    | { readonly kind: 'choice'; readonly test: Term; readonly yes: Term; readonly no: Term }
  );

export type TermOf<Kind extends Term['kind']> = Extract<Term, { kind: Kind }>;

/** A term and all those inside it, in the order of the text. */
export function termsIn(term: Term, found: Term[] = []): Term[] {
  found.push(term);
  for (const inner of childrenOf(term)) termsIn(inner, found);
  return found;
}

export function childrenOf(term: Term): readonly Term[] {
  if ('left' in term) return [term.left, term.right];
  if (term.kind === 'member') return [term.holder, term.key];
  if (term.kind === 'unary') return [term.operand];
  if (term.kind === 'choice') return [term.test, term.yes, term.no];
  return term.kind === 'call' ? term.args : [];
}

export function textAt(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}

const SHOWN_AROUND = 40;

/** A problem's message, with its column and the text around that. */
export function placeMessage(text: string, { message, start }: ExpressionProblem): string {
  const [from, to] = [Math.max(0, start - SHOWN_AROUND), start + SHOWN_AROUND];
  const shown = `${from > 0 ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`;
  return `At column ${start + 1} of ${quote(shown)}: ${printable(message)}`;
}
