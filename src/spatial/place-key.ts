// Each agent generates its own points, so claims cannot tell by identity that two of them are one place.
import { getOrMake } from '../runtime/common/cached';
import { madeByLibrary, NOTES } from '../runtime/common/makers';
import type { Point } from './agent';
import { copyOf, EPSILON } from './geometry';

/** A cache, so that picking among the same points again allocates nothing. */
const keys = /* @__PURE__ */ new WeakMap<Point, string>();

/** A copy that is claimed by its place. It is frozen, so it cannot move away from its claims. */
export function generatedPoint(place: Point): Point {
  return madeByLibrary(Object.freeze(copyOf(place)));
}

/** Snapshots keep both marks. A position that `perceive` remembers is the library's too, but it moves, and is not frozen. */
export function isGenerated(thing: unknown): thing is Point {
  return typeof thing === 'object' && NOTES.makers.get(thing!) === 'library' && Object.isFrozen(thing);
}

/** What claims know a generated point by. Any other thing has no such key. */
export function placeKeyOf(thing: unknown): string | undefined {
  return isGenerated(thing) ? getOrMake(keys, thing, makeKey) : undefined;
}

/** It rounds, since two grids may reach one place by different sums. The first character sets it apart from a game's names. */
function makeKey({ x, y, z = 0 }: Point): string {
  return `\0place ${[x, y, z].map((coordinate) => Math.round(coordinate / EPSILON)).join()}`;
}
