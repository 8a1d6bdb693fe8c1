/** A whole number, or the inclusive ends of a range of them. */
export type Range = number | readonly [least: number, most: number];

/** A missing range is endless. A pair takes one random number, even if its ends are equal, as in mistreevous. */
export function draw(range: Range | undefined, random: () => number): number {
  if (typeof range !== 'object') return range ?? Infinity;
  return Math.floor(random() * (range[1] - range[0] + 1) + range[0]);
}
