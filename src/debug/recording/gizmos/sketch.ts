import type { GizmoDrawer, GizmoPoint } from '../../../runtime/common/gizmos';
import { messageOf } from '../../../runtime/common/text';
import { isThenable } from '../../../runtime/common/thenable';
import { hasUnusedZ } from '../../../spatial/scratch';
import { clip } from '../../view/shown-value';
import { FARTHEST, type Drawing, type Shape, type ShapePoint } from './drawing';

/** It is thrown through a hook that has drawn all that is kept, so that the game does not pay for the rest. */
const FULL = new RangeError('The recorder keeps no more shapes of this task.');

/** Collects one task's drawing. It copies what it is given, and leaves out what cannot be shown. */
export class Sketch implements Drawing {
  readonly shapes: Shape[] = [];
  problem: string | undefined = undefined;

  constructor(private readonly room: number) {}

  /** Returns false if there was no room. */
  add(shape: Shape): boolean {
    if (this.shapes.length >= this.room) {
      this.problem ??= `Only its first ${this.room} shapes were kept.`;
      return false;
    }
    if (isSound(shape)) this.shapes.push(shape);
    else this.problem ??= `A ${shape.kind} was left out: a place in it is no finite point, or a size is not 0 or more.`;
    return true;
  }

  /** Calls a task's hook. Nothing that the hook throws gets out. */
  drawWith(hook: (draw: GizmoDrawer) => unknown): void {
    let isOver = false;
    const add = (shape: Shape, color: unknown): void => {
      // A task may keep the drawer, but the drawing is history by then.
      if (isOver) return;
      if (!this.add(typeof color === 'string' ? Object.assign(shape, { color: clip(color) }) : shape)) throw FULL;
    };
    try {
      const result = hook({
        line: (from, to, color) => add({ kind: 'line', at: pointOf(from), to: pointOf(to) }, color),
        circle: (center, radius, color) => add({ kind: 'circle', at: pointOf(center), radius: sizeOf(radius) }, color),
        cone: (tip, way, range, angle, color) =>
          add(
            { kind: 'cone', at: pointOf(tip), direction: pointOf(way), radius: sizeOf(range), angle: sizeOf(angle) },
            color,
          ),
        text: (at, text, color) => add({ kind: 'text', at: pointOf(at), text: clip(String(text)) }, color),
      });
      if (isThenable(result)) {
        this.problem ??= 'Its onDrawGizmos returned a promise. Draw at once: later shapes are not kept.';
        result.then(undefined, () => {});
      }
    } catch (error) {
      if (error !== FULL) this.problem = `Its onDrawGizmos threw: ${clip(messageOf(error))}`;
    }
    isOver = true;
  }
}

/** A copy, with NaN for what is no coordinate. */
export function pointOf(point: GizmoPoint | null | undefined): ShapePoint {
  if (typeof point !== 'object' || point === null) return [NaN, NaN];
  const { x, y, z } = point;
  return z === undefined || hasUnusedZ(point) ? [tidy(x), tidy(y)] : [tidy(x), tidy(y), tidy(z)];
}

export function isSoundPoint(point: ShapePoint): boolean {
  return !point.includes(NaN);
}

/** Four decimals keep files short, and keep rounding errors from counting as movement. Adding 0 turns -0 into 0. */
function tidy(value: unknown): number {
  return typeof value === 'number' && Math.abs(value) <= FARTHEST ? Math.round(value * 1e4) / 1e4 + 0 : NaN;
}

/** A sense may have no limit, so a size may be infinite. */
function sizeOf(value: unknown): number {
  return typeof value === 'number' && value > FARTHEST ? Infinity : tidy(value);
}

function isSound(shape: Shape): boolean {
  if (!isSoundPoint(shape.at)) return false;
  if (shape.kind === 'line') return isSoundPoint(shape.to);
  if (shape.kind === 'cone') return isSoundPoint(shape.direction) && shape.radius >= 0 && shape.angle >= 0;
  return shape.kind !== 'circle' || shape.radius >= 0;
}
