import type { GizmoDrawer } from '../runtime/common/gizmos';
import type { TaskStatus } from '../runtime/common/status';
import { param } from '../runtime/definition/param';
import { builtIn, type TaskMeta } from '../runtime/definition/task-class';
import type { Point, Vector } from './agent';
import { finiteAmount } from './checks';
import { copyOf, PLANE_OPTIONS, planeFor, setVector, type Plane } from './geometry';
import { Movement } from './movement';
import { lastingPlaceOf, placeOf } from './places';
import type { AnyTarget } from './target-param';

/** How many points it draws in one tick before it gives up for want of a path. */
const ATTEMPTS = 16;

/**
 * Walks from one random point to another within `radius` of a centre, until it is aborted. Fails if it finds no point
 * with a path. The default centre is where it first ran, and lasts for the life of the tree; a goal lasts one run.
 */
export class PatrolWithin extends Movement {
  static override readonly meta: TaskMeta = builtIn({
    type: 'patrolWithin',
    category: 'Movement',
    description: 'Walks between random points within a radius.',
  });

  radius = param.required<number>({ type: 'number', description: 'How far from the centre its goals may lie.' });
  center = param<AnyTarget>(undefined, {
    type: 'any',
    description: 'By default, where the agent was in the first run.',
  });
  pause = param(0, { type: 'seconds', description: 'The rest at each point.' });
  plane = param<Plane>('xz', PLANE_OPTIONS);
  private home: Point | null = null;
  private goal: Vector = { x: 0, y: 0 };
  private hasGoal = false;

  override onStart(): void {
    this.hasGoal = false;
  }

  override onUpdate(): TaskStatus {
    const body = this.beginStep();
    if (!this.home) {
      this.home = copyOf(body.position);
      this.goal = copyOf(this.home);
    }
    const center = placeOf(this, 'The center', this.center.value) ?? this.home;
    let status = this.hasGoal ? this.travel(body, this.goal) : 'failure';
    for (let attempt = 0; status === 'failure' && attempt < ATTEMPTS; attempt++) {
      this.drawGoal(body.position, center);
      status = this.travel(body, this.goal);
    }
    this.hasGoal = status === 'running';
    if (status === 'success' && this.pause.value > 0) this.sleep(this.pause.value);
    return status === 'failure' ? 'failure' : 'running';
  }

  override onReset(): void {
    this.home = null;
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    if (this.runId === 0) return;
    const center = lastingPlaceOf(this, 'The center', this.center.value) ?? this.home;
    if (center) draw.circle(center, this.radius.value, 'gray');
    if (this.hasGoal) this.drawRoute(draw, this.goal);
  }

  /** Draws from the square or cube until a point is in the disc or ball: uniform, and free of trigonometry. */
  private drawGoal(position: Point, center: Point): void {
    const plane = planeFor(this, position);
    const radius = finiteAmount('radius', this.radius.value);
    let x: number, y: number, z: number;
    do {
      x = this.random() * 2 - 1;
      y = plane === 'xz' ? 0 : this.random() * 2 - 1;
      z = plane === 'xy' ? 0 : this.random() * 2 - 1;
    } while (x * x + y * y + z * z > 1);
    setVector(this.goal, center.x + x * radius, center.y + y * radius, (center.z ?? position.z ?? 0) + z * radius);
    this.forgetPath();
  }
}
