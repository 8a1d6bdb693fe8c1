// Completion of the name that is being typed in an expression.

/** A name or a path that an expression can use. */
export interface Offer {
  /** As it is typed: a function has its opening bracket, and a name that is no identifier its backticks. */
  readonly text: string;
  readonly detail: string;
}

export interface Completion {
  /** The part of the text that an offer replaces. */
  readonly start: number;
  readonly end: number;
  readonly offers: readonly Offer[];
}

const MOST_OFFERS = 50;
/** Quoted text, a name in backticks, or a run of names, digits and dots. The quotes may still be open. */
const PIECES = /"(?:[^"\\]|\\.?)*"?|'(?:[^'\\]|\\.?)*'?|`[^`]*`?|[\p{ID_Continue}$.]+/gsu;

/** The offers that contain what stands before the caret, with those that start with it first. */
export function completionAt(text: string, caret: number, all: readonly Offer[]): Completion {
  const piece = Array.from(text.matchAll(PIECES)).find(
    ({ index, 0: { length } }) => index < caret && caret <= index + length,
  );
  if (!piece) return { start: caret, end: caret, offers: all.slice(0, MOST_OFFERS) };
  const { index: start, 0: whole } = piece;
  if (/^["'\d.]/.test(whole)) return { start, end: start, offers: [] };
  // An open backtick runs to the end of the text, which is not all meant as the name.
  const end = /^`[^`]*$/.test(whole) ? caret : start + whole.length;
  const typed = plain(text.slice(start, caret));
  const starting = all.filter((offer) => plain(offer.text).startsWith(typed));
  const containing = typed.length > 1 ? all.filter((offer) => plain(offer.text).indexOf(typed) > 0) : [];
  // Enter must not turn a name that is complete into a longer one.
  const exact = starting.filter((offer) => offer.text.replace(/\($/, '') === whole);
  return { start, end, offers: [...new Set([...exact, ...starting, ...containing])].slice(0, MOST_OFFERS) };
}

/** The text with an offer in it, and where the caret goes. */
export function accept(text: string, { start, end }: Completion, offer: Offer): { text: string; caret: number } {
  const hasBracket = offer.text.endsWith('(') && text[end] === '(';
  const head = text.slice(0, start) + offer.text;
  return { text: head + text.slice(hasBracket ? end + 1 : end), caret: head.length };
}

function plain(name: string): string {
  return name.replaceAll('`', '').toLowerCase();
}
