import { isObject } from '../runtime/common/plain-data';
import type { TaskInfo } from '../runtime/definition/flatten';
import type { Located, Point, Vector } from './agent';
import { hasUnusedZ } from './scratch';

// Only +, -, *, / and Math.sqrt are used. Math.cos and Math.hypot may differ between engines, and so would a replay.

/** Absorbs rounding, so that ten steps of 0.1 cover a distance of 1. */
export const EPSILON = 1e-6;

/** The axes along which a 3D agent may go. A 2D agent always has `'xy'`. */
export type Plane = 'xz' | 'xy' | 'xyz';

export const PLANE_OPTIONS = {
  choices: ['xz', 'xy', 'xyz'],
  description: 'The axes used in 3D: xz if y is up, xy if z is up, xyz to fly.',
} as const;

interface PlanarTask {
  readonly agent: unknown;
  readonly plane: { readonly value: Plane };
  readonly taskInfo: TaskInfo;
}

/** The plane in which a task works on `vector`, which is its agent's position or forward, or a centre. */
export function planeFor(task: PlanarTask, vector: Point, position: Point = vector): Plane {
  if (vector.z === undefined) return 'xy';
  const plane = task.plane.value;
  if (plane !== 'xz' || task.taskInfo.spec.options.plane !== undefined) return plane;
  const own = (task.agent as Partial<Located> | null | undefined)?.position;
  return hasUnusedZ(position) || (isObject(own) && hasUnusedZ(own)) ? 'xy' : plane;
}

export function deltaZ(from: Point, to: Point): number {
  return from.z === undefined || to.z === undefined ? 0 : to.z - from.z;
}

export function lengthOf(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function distanceBetween(from: Point, to: Point): number {
  return lengthOf(to.x - from.x, to.y - from.y, deltaZ(from, to));
}

/** Never gives a 2D vector a `z`. */
export function setVector(vector: Vector, x: number, y: number, z: number): void {
  vector.x = x;
  vector.y = y;
  if (vector.z !== undefined) vector.z = z;
}

export function copyOf({ x, y, z }: Point): Vector {
  return z === undefined ? { x, y } : { x, y, z };
}

/** `rate * seconds`, but 0 where an infinite factor would make it NaN. */
export function covered(rate: number, seconds: number): number {
  return rate === 0 || seconds === 0 ? 0 : rate * seconds;
}

/** The cosine of an angle from -180 to 180 degrees, by its Taylor series. A wider angle counts as 180. */
export function cosine(degrees: number): number {
  if (Math.abs(degrees) >= 180) return -1;
  const radians = degrees * (Math.PI / 180);
  let sum = 1;
  for (let n = 28; n > 0; n -= 2) sum = 1 - (sum * radians * radians) / (n * (n - 1));
  return sum;
}

/** The sine of an angle from 0 to 180 degrees. */
export function sine(degrees: number): number {
  return cosine(90 - degrees);
}

/** A cache for speed: a cone of view is tested against many candidates in a row. */
const LATEST = { degrees: 0, cosine: 1 };

/** Whether two directions, whose angle has the cosine `dot`, are at most `degrees` apart. */
export function isWithinAngle(dot: number, degrees: number): boolean {
  if (degrees !== LATEST.degrees) {
    LATEST.degrees = degrees;
    LATEST.cosine = cosine(degrees);
  }
  return dot >= LATEST.cosine - 1e-12;
}
