import { Conditional } from '../runtime/base-tasks/conditional';
import type { GizmoDrawer } from '../runtime/common/gizmos';
import { param } from '../runtime/definition/param';
import { builtIn, type TaskMeta } from '../runtime/definition/task-class';
import type { EntityId, Facing } from './agent';
import { bodyOf, isViewClear, lastingBodyOf, type LineOfSight } from './body';
import { amount, validateSpatial } from './checks';
import { distanceBetween, EPSILON } from './geometry';
import { placeOf } from './places';
import { isInCone } from './sight';
import { targetParam } from './target-param';

/**
 * Succeeds if there is a target, in range, in the cone of view and not hidden. The line of sight, which costs most,
 * is asked last. An agent whose forward has no length has no cone, unless it sees all round. It keeps no state.
 */
export class CanSee extends Conditional<Facing | EntityId> {
  static override readonly meta: TaskMeta = builtIn({
    type: 'canSee',
    category: 'Perception',
    description: 'Succeeds if a target is in range, in the cone of view and not hidden.',
  });
  static override readonly stateless = true;
  static override validate = validateSpatial;

  target = targetParam();
  range = param(10, { type: 'number', description: 'How far it sees.' });
  angle = param(90, { type: 'number', description: 'The whole opening of the cone, in degrees. 360 sees all round.' });
  lineOfSight = param<LineOfSight | undefined>(undefined, {
    type: 'function',
    description: "Whether the view between two points is clear. By default, the agent's hasLineOfSight.",
  });

  override onUpdate(): boolean {
    const target = placeOf(this, 'The target', this.target.value);
    if (!target) return false;
    const body = bodyOf(this);
    const distance = distanceBetween(body.position, target);
    if (distance > amount('range', this.range.value) + EPSILON) return false;
    if (!isInCone(body, target, distance, amount('angle', this.angle.value))) return false;
    return isViewClear(this, body, target, this.lineOfSight.value);
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    const { position, forward } = lastingBodyOf(this);
    if (forward) draw.cone(position, forward, this.range.value, Math.min(this.angle.value, 360), 'gold');
  }
}
