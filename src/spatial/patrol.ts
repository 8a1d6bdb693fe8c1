import type { GizmoDrawer } from '../runtime/common/gizmos';
import type { TaskStatus } from '../runtime/common/status';
import { param } from '../runtime/definition/param';
import { builtIn, type TaskMeta } from '../runtime/definition/task-class';
import type { Point } from './agent';
import { Movement } from './movement';
import { lastingPlaceOf, placeOf, resolve } from './places';
import type { AnyTarget } from './target-param';

/** After the last waypoint: go to the first, turn back, or succeed. */
export type PatrolMode = 'loop' | 'pingPong' | 'once';

type Route = readonly AnyTarget[] | null | undefined;

/** Waypoints, or a function of the agent and the context that gives them. */
type AnyRoute = Route | ((agent: never, context: never) => Route);

/**
 * Visits waypoints in order. Fails if there are none. It also fails at one that is missing or has no path, and its
 * next run goes on to the one after. Its place on the route lasts for the life of the tree; a pause, for one run.
 */
export class Patrol extends Movement {
  static override readonly meta: TaskMeta = builtIn({
    type: 'patrol',
    category: 'Movement',
    description: 'Visits waypoints in order.',
  });

  waypoints = param.required<AnyRoute>({
    type: 'any',
    description: 'Points, things with a position or entity ids, or a function that gives them.',
  });
  mode = param<PatrolMode>('loop', {
    choices: ['loop', 'pingPong', 'once'],
    description: 'What follows the last waypoint.',
  });
  pause = param(0, { type: 'seconds', description: 'The rest at each waypoint.' });
  private next = 0;
  private isReturning = false;

  override onUpdate(): TaskStatus {
    const body = this.beginStep();
    const waypoints = this.route();
    if (waypoints.length === 0) return 'failure';
    if (this.next >= waypoints.length) this.onReset();
    // One lap at most, so that a huge step or a route of no length cannot hold up the frame.
    for (let legs = waypoints.length; legs > 0; legs--) {
      const goal = placeOf(this, 'Each waypoint', waypoints[this.next]);
      const status = goal ? this.travel(body, goal) : 'failure';
      if (status === 'running') break;
      const isDone = this.mode.value === 'once' && this.next === waypoints.length - 1;
      this.advance(waypoints.length);
      if (status === 'failure' || isDone) return status;
      if (this.pause.value > 0) {
        this.sleep(this.pause.value);
        break;
      }
    }
    return 'running';
  }

  override onReset(): void {
    this.next = 0;
    this.isReturning = false;
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    const waypoints = this.route();
    const closes = this.mode.value === 'loop' && waypoints.length > 2;
    let from: Point | undefined = closes ? lastingPlaceOf(this, 'Each waypoint', waypoints.at(-1)) : undefined;
    for (const waypoint of waypoints) {
      const to = lastingPlaceOf(this, 'Each waypoint', waypoint);
      if (from && to) draw.line(from, to, 'gray');
      from = to;
    }
    this.drawRoute(draw, lastingPlaceOf(this, 'Each waypoint', waypoints[this.next]));
  }

  private route(): readonly unknown[] {
    const waypoints = resolve(this, this.waypoints.value) ?? [];
    if (Array.isArray(waypoints)) return waypoints;
    throw new TypeError('"waypoints" must be an array of points.');
  }

  private advance(count: number): void {
    this.forgetPath();
    if (this.mode.value !== 'pingPong' || count === 1) {
      this.next = (this.next + 1) % count;
      return;
    }
    if (this.next === 0 || this.next === count - 1) this.isReturning = this.next > 0;
    this.next += this.isReturning ? -1 : 1;
  }
}
