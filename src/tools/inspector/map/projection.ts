// From the world's points to the page's pixels.
import type { Shape, ShapePoint } from '../../../debug/recording/gizmos/drawing';
import type { Size } from '../../ui/use-size';

export type Flat = readonly [x: number, y: number];

/** The ways to look at a world. x always points right, and `axis` is the coordinate that points down or up the page. */
export const PLANES = {
  'x → y ↓': { axis: 1, sign: 1 },
  'x → y ↑': { axis: 1, sign: -1 },
  'x → z ↓': { axis: 2, sign: 1 },
  'x → z ↑': { axis: 2, sign: -1 },
} as const;

export type Plane = keyof typeof PLANES;

/** The box around some shapes, by axis. */
export interface Bounds {
  readonly low: readonly number[];
  readonly high: readonly number[];
}

/** A point of the plane is at `point * scale + offset` on the page. */
export interface Placement {
  readonly scale: number;
  readonly offset: Flat;
}

/** In pixels. It leaves room for labels. */
const MARGIN = 26;
/** The units that are shown around a single point. */
const LONE_SPAN = 10;

export function flatten(point: ShapePoint, plane: Plane): Flat {
  const { axis, sign } = PLANES[plane];
  return [point[0], sign * (point[axis] ?? 0)];
}

/** The bounds that hold both `before` and the shapes. With `hasSizes`, circles and cones count whole, unless they are infinite. */
export function boundsOf(shapes: readonly Shape[], before: Bounds | undefined, hasSizes: boolean): Bounds | undefined {
  if (shapes.length === 0) return before;
  const low = before?.low.slice() ?? [Infinity, Infinity, Infinity];
  const high = before?.high.slice() ?? [-Infinity, -Infinity, -Infinity];
  const include = (point: ShapePoint, reach: number): void => {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], (point[axis] ?? 0) - reach);
      high[axis] = Math.max(high[axis], (point[axis] ?? 0) + reach);
    }
  };
  for (const shape of shapes) {
    include(shape.at, hasSizes && 'radius' in shape && shape.radius < Infinity ? shape.radius : 0);
    if (shape.kind === 'line') include(shape.to, 0);
  }
  return { low, high };
}

/** A 2D world has y down, as a canvas does. In a 3D one, the ground is the plane in which the places are spread wider. */
export function guessPlane(shapes: readonly Shape[], { low, high }: Bounds): Plane {
  const agent = shapes.find(({ kind }) => kind === 'agent');
  if ((agent ? [agent] : shapes).every(({ at }) => at[2] === undefined)) return 'x → y ↓';
  return high[1] - low[1] > high[2] - low[2] ? 'x → y ↑' : 'x → z ↓';
}

/** Shows all of `bounds`, in the middle of the room. */
export function fit({ low, high }: Bounds, plane: Plane, { width, height }: Size): Placement {
  const { axis, sign } = PLANES[plane];
  const scaleFor = (room: number, span: number): number => Math.max(room - 2 * MARGIN, MARGIN) / span;
  const tightest = Math.min(scaleFor(width, high[0] - low[0]), scaleFor(height, high[axis] - low[axis]));
  const scale = tightest < Infinity ? tightest : scaleFor(height, LONE_SPAN);
  const middle = (index: number): number => (scale * (low[index] + high[index])) / 2;
  return { scale, offset: [width / 2 - middle(0), height / 2 - sign * middle(axis)] };
}

/** A round number of units that is from 32 to 80 pixels long. */
export function roundLength(scale: number): number {
  const power = 10 ** Math.floor(Math.log10(80 / scale));
  const digit = [5, 2].find((each) => each * power * scale <= 80) ?? 1;
  return Number((digit * power).toPrecision(1));
}
