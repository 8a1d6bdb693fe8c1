// Finds the listeners near a noise without asking each. It is a tree of boxes, so that it serves noises of any radius.
import type { Point } from './agent';
import { covered, EPSILON, lengthOf } from './geometry';

/** A box with this many ears or fewer is not divided. */
const LEAF_SIZE = 8;
const AXES = ['x', 'y', 'z'] as const;

/** Where something listens from, and what it multiplies a noise's radius by. */
export interface Ear<Owner> {
  readonly owner: Owner;
  position: Point;
  hearing: number;
  /** The smallest box that holds it. */
  box: Box<Owner> | null;
}

/** Some ears, the space that they take up, and the sharpest hearing among them. */
export class Box<Owner> {
  private readonly low = { x: Infinity, y: Infinity, z: Infinity };
  private readonly high = { x: -Infinity, y: -Infinity, z: -Infinity };
  private hearing = 0;
  private readonly ears: readonly Ear<Owner>[] = [];
  private readonly halves: readonly Box<Owner>[] = [];

  constructor(
    ears: readonly Ear<Owner>[],
    private readonly outer: Box<Owner> | null = null,
  ) {
    for (const ear of ears) this.include(ear);
    const first: Ear<Owner>[] = [];
    const second: Ear<Owner>[] = [];
    if (ears.length > LEAF_SIZE) {
      const axis = this.longestAxis();
      const middle = this.low[axis] / 2 + this.high[axis] / 2;
      for (const ear of ears) (ear.position[axis]! < middle ? first : second).push(ear);
    }
    if (first.length > 0 && second.length > 0) this.halves = [new Box(first, this), new Box(second, this)];
    else for (const ear of (this.ears = ears)) ear.box = this;
  }

  /** For one of its ears that has moved, or hears better. */
  follow(ear: Ear<Owner>): void {
    this.include(ear);
    this.outer?.follow(ear);
  }

  /** Adds the owners of all the ears that a noise may reach, and of a few more. */
  collect(position: Point, radius: number, found: Owner[]): void {
    const { low, high } = this;
    const { x, y, z } = position;
    const gapZ = z === undefined ? 0 : Math.max(0, low.z - z, z - high.z);
    const gap = lengthOf(Math.max(0, low.x - x, x - high.x), Math.max(0, low.y - y, y - high.y), gapZ);
    if (gap > covered(radius, this.hearing) + EPSILON) return;
    for (const ear of this.ears) found.push(ear.owner);
    for (const half of this.halves) half.collect(position, radius, found);
  }

  /** A 2D ear is at every `z`. */
  private include({ position: { x, y, z }, hearing }: Ear<Owner>): void {
    const { low, high } = this;
    low.x = Math.min(low.x, x);
    low.y = Math.min(low.y, y);
    low.z = Math.min(low.z, z ?? -Infinity);
    high.x = Math.max(high.x, x);
    high.y = Math.max(high.y, y);
    high.z = Math.max(high.z, z ?? Infinity);
    this.hearing = Math.max(this.hearing, hearing);
  }

  private longestAxis(): (typeof AXES)[number] {
    const { low, high } = this;
    return AXES.reduce((best, axis) =>
      high[axis] < Infinity && high[axis] - low[axis] > high[best] - low[best] ? axis : best,
    );
  }
}
