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
  let nearest: string | undefined;
  let limit = Math.min(3, Math.ceil(name.length / 3));
  for (const candidate of name.length > 100 ? [] : names) {
    if (Math.abs(candidate.length - name.length) > limit) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance > limit) continue;
    nearest = candidate;
    limit = distance - 1;
  }
  if (nearest !== undefined) return ` Did you mean ${quote(nearest)}?`;
  return names.length > 0 && names.length <= 12 ? ` Use one of: ${names.map(printable).join(', ')}.` : '';
}

function editDistance(from: string, to: string): number {
  // The distances from each start of `to`, the empty one first, to what has been read of `from`.
  let costs = Array.from(Array(to.length + 1).keys());
  for (const letter of from.split('')) {
    let left = Infinity;
    costs = costs.map((above, at) => {
      const replace = at > 0 ? costs[at - 1] + Number(letter !== to[at - 1]) : left;
      return (left = Math.min(replace, above + 1, left + 1));
    });
  }
  return costs[to.length];
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  const message = (thrown as Error | null | undefined)?.message;
  return typeof message === 'string' ? message : `${describe(thrown)} was thrown.`;
}
