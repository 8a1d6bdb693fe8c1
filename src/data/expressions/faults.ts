// What an expression refuses at run time. Loaded and compiled expressions both come here, so they fail alike.
import type { Context } from '../../runtime/base-tasks/context';
import { cached } from '../../runtime/common/cached';
import { describe, quote, suggest } from '../../runtime/common/text';
import { isThenable } from '../../runtime/common/thenable';
import { isUnset } from './register';
import { placeMessage, textAt, type Span } from './syntax';
import { isForbidden } from './vocabulary';

const MOST_LISTED = 200;

/** The engine turns it into a `TaskError`. */
export function failAt(text: string, { start, end }: Span, message: string): never {
  throw new TypeError(placeMessage(text, { message, start, end }));
}

export function refuseNaN(text: string, term: Span): never {
  return failAt(text, term, `${textAt(text, term)} is NaN.`);
}

/** For `candidate` or `args`, where the expression was called with the agent and the context alone. */
export function refuseSubject(text: string, term: Span): never {
  return failAt(text, term, `There is no ${quote(textAt(text, term))} here.`);
}

/** For an operand of `taker` that has to be a number, or else unset. */
export function requireNumber(text: string, taker: string, operand: Span, value: unknown): void {
  if (typeof value === 'number' || isUnset(value)) return;
  failAt(text, operand, `${quote(taker)} takes numbers, but ${textAt(text, operand)} is ${describe(value)}.`);
}

/** Orders two values that are not both numbers. */
export function orderOthers(
  text: string,
  term: Span & { readonly operator: string; readonly left: Span; readonly right: Span },
  a: unknown,
  b: unknown,
): boolean {
  const { operator } = term;
  if (isUnset(a) || isUnset(b)) return false;
  if (typeof a === 'string' && typeof b === 'string')
    return a === b ? operator.endsWith('=') : a < b === operator.startsWith('<');
  const shown = (side: Span, value: unknown): string =>
    `${textAt(text, side)} is ${typeof value === 'number' ? 'a number' : describe(value)}`;
  const sides = `${shown(term.left, a)}, and ${shown(term.right, b)}`;
  return failAt(text, term, `${quote(operator)} takes two numbers or two texts, but ${sides}.`);
}

/** For a key in square brackets that is set. */
export function requireIndex(text: string, term: Span, key: unknown): asserts key is string | number {
  if (typeof key !== 'number' && typeof key !== 'string') {
    failAt(text, term, `An index must be a number or text, not ${describe(key)}.`);
  }
  if (isForbidden(key)) failAt(text, term, `An expression cannot read ${describe(key)}.`);
}

/** For a path that leads to a function. */
export function refuseFunction(text: string, term: Span): never {
  return failAt(text, term, `${textAt(text, term)} is a function, which an expression can neither read nor call.`);
}

/** For a property whose value is `undefined`. */
export function requireProperty(
  text: string,
  holderTerm: Span,
  keyTerm: Span,
  holder: unknown,
  key: string | number,
): void {
  if (key in Object(holder)) return;
  const name = textAt(text, holderTerm);
  if (typeof holder === 'number') failAt(text, keyTerm, `${name} is a number, and has no property ${describe(key)}.`);
  const known = Array.isArray(holder) || typeof holder !== 'object' ? [] : Object.keys(holder!).slice(0, MOST_LISTED);
  const near = suggest(String(key), known);
  const advice = 'If it may be missing, give a default with "??".';
  failAt(text, keyTerm, `${name} has no property ${describe(key)}.${near} ${advice}`);
}

/** The value of a call, from what the registered function returned. */
export function answerOf(text: string, term: Span, result: unknown): unknown {
  // A condition's function may answer with a status, and the text "failure" would count as true.
  if (result === 'success' || result === 'failure') return result === 'success';
  if (result !== 'running' && typeof result !== 'function' && !isThenable(result)) return result;
  // Nothing awaits a refused promise, and its rejection would end the process.
  if (isThenable(result)) result.then(undefined, () => {});
  const what = isThenable(result) ? 'a promise' : describe(result);
  return failAt(text, term, `${textAt(text, term)} gave ${what}, but must answer at once with a value.`);
}

/** The context as a function gets it when an expression calls it. */
export const readOnly: (context: Context) => Context = /* @__PURE__ */ cached(
  (context: Context) => Object.create(context, REFUSALS) as Context,
);

const REFUSALS = /* @__PURE__ */ (() =>
  Object.fromEntries(
    ['set', 'clear', 'send', 'random'].map((name) => {
      const refuse = (): never => {
        throw new TypeError(`An expression only reads, so a function that it calls cannot use context.${name}.`);
      };
      return [name, { value: refuse }];
    }),
  ))();
