import { isObject } from './plain-data';

/** Escapes control characters, so that a user's text cannot drive a terminal or break a line. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function quote(text: string): string {
  return `"${printable(text)}"`;
}

/** A name as one step of a path, such as `Sentry > "A > B"`. */
export function pathStep(name: string): string {
  return name.includes(' > ') ? quote(name) : printable(name);
}

/** A short description of any value, for an error message. It runs none of the value's code. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  return isObject(value) ? 'an object' : printable(String(value));
}

/** The complaint about a value that an option or a param cannot have. */
export function mustBe(name: string, expected: string, value: unknown): string {
  return `${quote(name)} must be ${expected}, not ${describe(value)}.`;
}

/** What to add to the complaint about an unknown name: the nearest known one, or else a few of them. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = Array.from(known);
  const limit = name.length > 100 ? -1 : Math.min(3, Math.ceil(name.length / 3));
  for (let edits = 0; edits <= limit; edits++) {
    const nearest = names.find((candidate) => isWithin(edits, name.toLowerCase(), candidate.toLowerCase()));
    if (nearest !== undefined) return ` Did you mean ${quote(nearest)}?`;
  }
  return names.length > 0 && names.length <= 12 ? ` Use one of: ${names.map(printable).join(', ')}.` : '';
}

/** Whether so many edits turn one text into the other. An edit replaces, removes or adds a character. */
function isWithin(edits: number, from: string, to: string): boolean {
  if (edits < 0) return false;
  if (from[0] === to[0]) return !from || isWithin(edits, from.slice(1), to.slice(1));
  return (
    isWithin(edits - 1, from.slice(1), to.slice(1)) ||
    isWithin(edits - 1, from.slice(1), to) ||
    isWithin(edits - 1, from, to.slice(1))
  );
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  const message = (thrown as Error | null | undefined)?.message;
  return typeof message === 'string' ? message : `${describe(thrown)} was thrown.`;
}
