import { Action } from '../runtime/base-tasks/action';
import type { GizmoDrawer } from '../runtime/common/gizmos';
import { NOTES } from '../runtime/common/makers';
import { param } from '../runtime/definition/param';
import type { EntityId, Located, Point, Vector } from './agent';
import { bodyOf } from './body';
import { finiteAmount, validateSpatial } from './checks';
import { planeFor, setVector } from './geometry';
import { generatedPoint, isGenerated, placeKeyOf } from './place-key';
import { placeOf } from './places';
import { copyInto, createScratch, FlatScratch } from './scratch';
import type { AnyTarget } from './target-param';

// It is set on import, since a load may bring claimed points before any task has made one.
NOTES.placeKeyOf = placeKeyOf;

/** More than this in one tick is surely a slip in a length, and could hold up the frame. */
const MOST_POINTS = 10_000;

const POINT = /* @__PURE__ */ createScratch();

/** An offset from the centre, along the two axes of the plane. */
const OFFSET = /* @__PURE__ */ new FlatScratch();

/**
 * The base of the tasks that store points around a centre. It fails if the centre was given and is unset. A point is
 * frozen, so one that was picked stays where it is. While the points would be the same, the stored array is kept.
 */
export abstract class Points extends Action<Located | EntityId> {
  static override validate = validateSpatial;

  store = param.inOut<readonly Point[]>();
  radius = param.required<number>({ type: 'number', description: 'How far the points reach from the centre.' });
  center = param<AnyTarget>(undefined, { type: 'any', description: 'By default, the agent.' });
  plane = param<'xz' | 'xy'>('xz', {
    choices: ['xz', 'xy'],
    description: 'The axes used in 3D: xz if y is up, xy if z is up.',
  });

  override onUpdate(): boolean {
    const isGiven = this.taskInfo.spec.options.center !== undefined;
    const center = isGiven ? placeOf(this, 'The center', this.center.value) : bodyOf(this).position;
    if (!center) return false;
    const radius = finiteAmount('radius', this.radius.value);
    const count = this.countPoints(radius);
    if (count > MOST_POINTS) throw new RangeError(`It would make ${count} points, and makes ${MOST_POINTS} at most.`);
    const isUpright = planeFor(this, center) === 'xy';
    const stored = this.store.value;
    let points: Point[] | undefined = Array.isArray(stored) && stored.length === count ? undefined : [];
    const point = copyInto(POINT, center);
    for (let index = 0; index < count; index++) {
      this.findOffset(index, radius, OFFSET);
      const { x, y } = OFFSET;
      setVector(point, center.x + x, center.y + (isUpright ? y : 0), (center.z ?? 0) + (isUpright ? 0 : y));
      if (!points && !isSame(stored[index], point)) points = stored.slice(0, index);
      points?.push(generatedPoint(point));
    }
    if (points) this.store.value = points;
    return true;
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    for (const point of this.store.value ?? []) draw.circle(point, this.radius.value / 50, 'gray');
  }

  /** @internal */
  protected abstract countPoints(radius: number): number;

  /** @internal */
  protected abstract findOffset(index: number, radius: number, offset: Vector): void;
}

function isSame(stored: Point | undefined, point: Point): boolean {
  return isGenerated(stored) && stored.x === point.x && stored.y === point.y && stored.z === point.z;
}
