import { isObject } from './plain-data';
import { describe, quote, suggest } from './text';

/** Throws unless `options` is an object that holds only known keys, so that a misspelt one is not ignored. */
export function requireKnownOptions(where: string, options: unknown, known: readonly string[]): void {
  if (!isObject(options)) {
    throw new TypeError(`${where}: the options must be an object, not ${describe(options)}.`);
  }
  for (const key in options) {
    if (!known.includes(key)) throw new TypeError(`${where}: there is no option ${quote(key)}.${suggest(key, known)}`);
  }
}
