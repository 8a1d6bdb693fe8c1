import { Action } from '../runtime/base-tasks/action';
import type { GizmoDrawer } from '../runtime/common/gizmos';
import type { TaskStatus } from '../runtime/common/status';
import { param } from '../runtime/definition/param';
import { builtIn, type TaskMeta } from '../runtime/definition/task-class';
import type { EntityId, Facing } from './agent';
import { bodyOf, commitTurn, forwardOf, lastingBodyOf } from './body';
import { amount, validateSpatial } from './checks';
import {
  cosine,
  covered,
  deltaZ,
  EPSILON,
  isWithinAngle,
  lengthOf,
  PLANE_OPTIONS,
  planeFor,
  setVector,
  sine,
  type Plane,
} from './geometry';
import { lastingPlaceOf, placeOf } from './places';
import { targetParam } from './target-param';

/**
 * Turns the agent's `forward` the short way to a target, and succeeds within `tolerance` of it, or at once if it stands
 * on the target. Fails when there is no target. It keeps no state.
 */
export class TurnToFace extends Action<Facing | EntityId> {
  static override readonly meta: TaskMeta = builtIn({
    type: 'turnToFace',
    category: 'Movement',
    description: 'Turns to face a target.',
  });
  static override readonly stateless = true;
  static override validate = validateSpatial;

  target = targetParam();
  speed = param(360, { type: 'number', description: 'Degrees per second.' });
  tolerance = param(0, { type: 'number', description: 'How many degrees off counts as facing it.' });
  plane = param<Plane>('xz', PLANE_OPTIONS);

  override onUpdate(): TaskStatus {
    const body = bodyOf(this);
    const { position } = body;
    const forward = forwardOf(body);
    const target = placeOf(this, 'The target', this.target.value);
    if (!target) return 'failure';
    const step = covered(amount('speed', this.speed.value), this.deltaTime);
    const tolerance = amount('tolerance', this.tolerance.value);
    const plane = planeFor(this, forward, position);

    let toX = target.x - position.x;
    let toY = plane === 'xz' ? 0 : target.y - position.y;
    let toZ = plane === 'xy' ? 0 : deltaZ(position, target);
    const distance = lengthOf(toX, toY, toZ);
    if (distance <= EPSILON) return 'success';
    toX /= distance;
    toY /= distance;
    toZ /= distance;

    let x = forward.x;
    let y = plane === 'xz' ? 0 : forward.y;
    let z = plane === 'xy' ? 0 : (forward.z ?? 0);
    const length = lengthOf(x, y, z);
    const dot = (x * toX + y * toY + z * toZ) / length;
    // A forward of no length has no angle to turn through.
    if (length === 0 || isWithinAngle(dot, step)) {
      setVector(forward, toX, toY, toZ);
      commitTurn(this, body, forward, dot);
      return 'success';
    }
    x /= length;
    y /= length;
    z /= length;

    // The part of the way to the target that is square to the forward.
    let sideX = toX - dot * x;
    let sideY = toY - dot * y;
    let sideZ = toZ - dot * z;
    if (lengthOf(sideX, sideY, sideZ) < 1e-9) {
      // It is right behind, so either way round will do.
      const isFlat = plane === 'xy' || (x === 0 && z === 0);
      sideX = isFlat ? -y : z;
      sideY = isFlat ? x : 0;
      sideZ = isFlat ? 0 : -x;
    }
    if (step > 0) {
      const cos = cosine(step);
      const sin = sine(step) / lengthOf(sideX, sideY, sideZ);
      setVector(forward, x * cos + sideX * sin, y * cos + sideY * sin, z * cos + sideZ * sin);
      commitTurn(this, body, forward, dot);
    }
    return isWithinAngle(dot, step + tolerance) ? 'success' : 'running';
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    const target = this.runId === 0 ? undefined : lastingPlaceOf(this, 'The target', this.target.value);
    if (target) draw.line(lastingBodyOf(this).position, target, 'orchid');
  }
}
