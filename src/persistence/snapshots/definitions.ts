// Finds the definitions that a snapshot names.
import { cached } from '../../runtime/common/cached';
import { groupBy, unique } from '../../runtime/common/lists';
import { quote } from '../../runtime/common/text';
import type { AnyDefinition } from '../../runtime/definition/tree-definition';
import { heldBy, successorIn } from '../migration/held-trees';
import { refuse } from '../snapshot-error';

/** A list without repeats that does not change, so that what is worked out from it can be kept. */
export type Definitions = readonly AnyDefinition[];

/** Those that were given, and those that they hold. */
export const withHeld: (given: Definitions) => Definitions = /* @__PURE__ */ cached((given) =>
  unique(given.concat(given.flatMap((each) => Array.from(heldBy(each).keys())))),
);

export const namesOf: (given: Definitions) => ReadonlyMap<string, Definitions> = /* @__PURE__ */ cached((given) =>
  groupBy(given, ({ name }) => name),
);

/** At least one. Those that were given come before those that are only held. */
export function definitionsNamed(given: Definitions, name: string): Definitions {
  return (
    namesOf(given).get(name) ??
    namesOf(withHeld(given)).get(name) ??
    refuse(`The snapshot needs the tree ${quote(name)}. Pass it in the definitions option.`)
  );
}

/** For a definition in a value. If another held it, it is the one that the loading game has in that place. */
export function findDefinition(given: Definitions, name: string, holder: string, place: string): AnyDefinition {
  const names = namesOf(given);
  const held = names.get(holder)?.flatMap((each) => successorIn(each, name, place) ?? [])[0];
  return held && (held.name === name || !names.has(name)) ? held : onlyOne(definitionsNamed(given, name));
}

/** Taking the first would silently turn a hard guard into an easy one from the same factory. */
export function onlyOne([first, other]: Definitions): AnyDefinition {
  if (other) refuse(`Several definitions fit ${quote(first.name)}. Pass one, or rename one.`);
  return first;
}
