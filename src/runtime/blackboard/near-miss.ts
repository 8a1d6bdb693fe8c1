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
  if (declared.has(name)) return undefined;
  const meant = Array.from(declared.keys()).find(
    (known) => isSlip(name.toLowerCase(), known.toLowerCase()) && !given.includes(known),
  );
  return meant && `There is no variable ${quote(name)}. Did you mean ${quote(meant)}? If not, declare it.`;
}

/** Short names, as `hp` and `mp`, and numbered ones, as `slot1` and `slot2`, differ by one character on purpose. */
function isSlip(name: string, known: string): boolean {
  if (name === known) return true;
  let at = 0;
  while (name[at] === known[at]) at++;
  const endsAlike = (skipped: number, instead: string): boolean =>
    instead + name.slice(at + skipped) === known.slice(at);
  return (
    known.length > 3 &&
    !/\d/.test(name[at] + known[at]) &&
    (endsAlike(1, '') || endsAlike(0, known[at]) || endsAlike(1, known[at]) || endsAlike(2, name[at + 1] + name[at]))
  );
}
