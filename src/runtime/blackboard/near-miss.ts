import { quote } from '../common/text';

/**
 * Complains of an undeclared name that is one slip from a declared one: in its case, or by one letter that is wrong,
 * missing, extra or swapped with the next. Any other undeclared name may be a variable that only functions use.
 * `given` are the names that stand beside it. Nobody gives a variable twice, so it is no slip for one of those.
 */
export function nearMissProblem(
  name: string,
  declared: ReadonlyMap<string, unknown>,
  given: readonly string[],
): string | undefined {
  // The pattern would be slow for a very long name.
  if (declared.has(name) || name.length > 100) return undefined;
  const meant = Array.from(declared.keys()).find(
    (known) => (known.length > 3 ? ONE_SLIP : SAME).test(`${name}\n${known}`) && !given.includes(known),
  );
  return meant && `There is no variable ${quote(name)}. Did you mean ${quote(meant)}? If not, declare it.`;
}

/**
 * Two lines with the same start (1) and end (4). Between those the first has up to two characters (2 and 3), and the second has
 * them swapped, or another one or none in place of 2. Digits do not count, since `slot1` and `slot2` differ on purpose.
 */
const ONE_SLIP = /^(.*)(\D?)(\D?)(.*)\n\1(\3\2|\D?\3)\4$/i;
/** So do short names, as `hp` and `mp`. For them, only the case counts. */
const SAME = /^(.*)\n\1$/i;
