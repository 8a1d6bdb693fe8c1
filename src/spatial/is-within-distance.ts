import { Conditional } from '../runtime/base-tasks/conditional';
import type { GizmoDrawer } from '../runtime/common/gizmos';
import { param } from '../runtime/definition/param';
import { builtIn, type TaskMeta } from '../runtime/definition/task-class';
import type { EntityId, Located } from './agent';
import { bodyOf, lastingBodyOf } from './body';
import { amount, validateSpatial } from './checks';
import { distanceBetween, EPSILON } from './geometry';
import { placeOf } from './places';
import { targetParam } from './target-param';

/** Succeeds if there is a target, and it is at most `distance` away in a straight line. It keeps no state. */
export class IsWithinDistance extends Conditional<Located | EntityId> {
  static override readonly meta: TaskMeta = builtIn({
    type: 'isWithinDistance',
    category: 'Perception',
    description: 'Succeeds if a target is near enough.',
  });
  static override readonly stateless = true;
  static override validate = validateSpatial;

  target = targetParam();
  distance = param.required<number>({ type: 'number', description: 'The greatest distance that succeeds.' });

  override onUpdate(): boolean {
    const target = placeOf(this, 'The target', this.target.value);
    if (!target) return false;
    return distanceBetween(bodyOf(this).position, target) <= amount('distance', this.distance.value) + EPSILON;
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    if (this.distance.value < Infinity) draw.circle(lastingBodyOf(this).position, this.distance.value, 'orange');
  }
}
