// Points that are overwritten at each use, so that reading an entity allocates nothing.
import type { Point, Vector } from './agent';

// These are classes for speed. A literal `{ x, y }` has the same shape as a game's `{ x: [], y: [] }`,
// and an engine then boxes each number that is stored in it.
export class FlatScratch {
  x = NaN;
  y = NaN;
}

export class SolidScratch {
  x = NaN;
  y = NaN;
  z = NaN;
}

/** The copy of a Phaser game object's place. */
class PhaserScratch extends SolidScratch {}

/** Phaser's game objects are 2D, but have a `z` all the same. Its `Vector3` lacks this method, and is 3D. */
export function hasUnusedZ(point: Point): boolean {
  return 'willRender' in point || point instanceof PhaserScratch;
}

/** Holds a copy of one point, in 2D or in 3D, until its next use. */
export interface Scratch {
  readonly flat: FlatScratch;
  readonly solid: SolidScratch;
  readonly phaser: SolidScratch;
}

export function createScratch(): Scratch {
  return { flat: new FlatScratch(), solid: new SolidScratch(), phaser: new PhaserScratch() };
}

export function copyInto(scratch: Scratch, point: Point): Vector {
  const { x, y, z } = point;
  if (z === undefined) {
    const { flat } = scratch;
    flat.x = x;
    flat.y = y;
    return flat;
  }
  const solid = hasUnusedZ(point) ? scratch.phaser : scratch.solid;
  solid.x = x;
  solid.y = y;
  solid.z = z;
  return solid;
}
