import { Action } from '../runtime/base-tasks/action';
import type { GizmoDrawer } from '../runtime/common/gizmos';
import type { TaskStatus } from '../runtime/common/status';
import { param } from '../runtime/definition/param';
import type { EntityId, Mover, PathNavigator, Point, Vector } from './agent';
import { bodyOf, commitMove, lastingBodyOf, tellMoveEnd } from './body';
import { amount, requirePoint, validateSpatial } from './checks';
import { copyOf, covered, deltaZ, distanceBetween, EPSILON, setVector } from './geometry';

const PATH_COLOR = 'deepskyblue';

/**
 * The base of the tasks that move the agent: in a straight line, or along a path from its navigator.
 * A path lasts one run at most.
 */
export abstract class Movement extends Action<Mover | EntityId> {
  static override validate = validateSpatial;

  speed = param(1, { type: 'number', description: 'Units per second.' });
  acceptanceRadius = param(0, { type: 'number', description: 'How far from a goal counts as being there.' });
  repathDistance = param(0.5, {
    type: 'number',
    description: 'How far the goal may move, or the agent be pushed, before the navigator is asked again.',
  });
  faceMovement = param(true, { type: 'boolean', description: "Turns the agent's forward the way it moves." });

  /** The distance that the agent may still cover in this tick. */
  private stride = 0;
  /** The navigator's corners, of which those from `corner` on lie ahead. Empty while there is no path. */
  private path: Point[] = [];
  private corner = 0;
  /** The goal that the path was found for. */
  private plannedGoal: Point = { x: 0, y: 0 };
  /** Where the last step along the path left the agent. */
  private leftAt: Vector = { x: 0, y: 0 };

  override onEnd(status: TaskStatus): void {
    this.forgetPath();
    tellMoveEnd(this, status);
  }

  /** @internal Each update calls this, and then `travel` with the body that it gives, for as many goals as it likes. */
  protected beginStep(): Mover {
    const body = bodyOf(this);
    this.stride = covered(amount('speed', this.speed.value), this.deltaTime);
    return body;
  }

  /** @internal Spends the stride on getting to `goal`. It fails, without moving, if there is no way. */
  protected travel(body: Mover, goal: Point): TaskStatus {
    const { position, navigator } = body;
    const radius = amount('acceptanceRadius', this.acceptanceRadius.value);
    const distance = distanceBetween(position, goal);
    if (navigator && distance > EPSILON) return this.followPath(body, navigator, goal, radius);
    this.forgetPath();
    const needed = distance - radius;
    const arrives = needed <= this.stride + EPSILON;
    this.stepToward(body, goal, arrives ? needed : this.stride);
    return arrives ? 'success' : 'running';
  }

  /** @internal */
  protected forgetPath(): void {
    if (this.path.length > 0) this.path.length = 0;
  }

  /** @internal Draws the way that is left, while the task runs. */
  protected drawRoute(draw: GizmoDrawer, goal: Point | undefined): void {
    if (this.runId === 0 || !goal) return;
    const body = lastingBodyOf(this);
    let from: Point = body.position;
    if (!body.navigator) draw.line(from, goal, PATH_COLOR);
    for (let index = this.corner; index < this.path.length; index++) {
      draw.line(from, this.path[index], PATH_COLOR);
      from = this.path[index];
    }
    if (this.acceptanceRadius.value > 0) draw.circle(goal, this.acceptanceRadius.value, PATH_COLOR);
  }

  private followPath(body: Mover, navigator: PathNavigator, goal: Point, radius: number): TaskStatus {
    const { position } = body;
    if (this.needsPath(position, goal, radius) && !this.findPath(navigator, position, goal, radius)) return 'failure';
    // Measured along the path, so that a goal just behind a wall is not reached through it.
    const needed = this.lengthLeft(position) - radius;
    const arrives = needed <= this.stride + EPSILON;
    let length = arrives ? needed : this.stride;
    for (; this.corner < this.path.length; this.corner++) {
      const corner = this.path[this.corner];
      const leg = distanceBetween(position, corner);
      this.stepToward(body, corner, Math.min(leg, length));
      if (leg > length + EPSILON) break;
      length -= leg;
    }
    setVector(this.leftAt, position.x, position.y, position.z ?? 0);
    if (arrives) this.forgetPath();
    return arrives ? 'success' : 'running';
  }

  private needsPath(position: Point, goal: Point, radius: number): boolean {
    if (this.path.length === 0) return true;
    const slack = amount('repathDistance', this.repathDistance.value);
    const drift = distanceBetween(this.plannedGoal, goal);
    if (drift > slack || distanceBetween(this.leftAt, position) > slack) return true;
    // The last step needs a fresh path, or the agent would arrive where the goal used to be.
    return drift > 0 && this.lengthLeft(position) - radius <= this.stride + drift + EPSILON;
  }

  private findPath(navigator: PathNavigator, position: Point, goal: Point, radius: number): boolean {
    this.forgetPath();
    const found = navigator.findPath(position, goal) ?? [];
    if (!Array.isArray(found)) throw new TypeError('findPath must return an array of points at once, or null.');
    const path = found.map((corner: Point) => copyOf(requirePoint('Each corner from findPath', corner)));
    // Many libraries answer with the way to the nearest point that can be reached.
    if (path.length === 0 || distanceBetween(path[path.length - 1], goal) > radius + EPSILON) return false;
    this.path = path;
    this.corner = 0;
    this.plannedGoal = copyOf(goal);
    this.leftAt = copyOf(position);
    return true;
  }

  private lengthLeft(position: Point): number {
    let from = position;
    let length = 0;
    for (let index = this.corner; index < this.path.length; index++) {
      length += distanceBetween(from, this.path[index]);
      from = this.path[index];
    }
    return length + distanceBetween(from, this.plannedGoal);
  }

  private stepToward(body: Mover, to: Point, length: number): void {
    const { position, forward } = body;
    const distance = distanceBetween(position, to);
    if (length <= 0 || distance === 0) return;
    const x = (to.x - position.x) / distance;
    const y = (to.y - position.y) / distance;
    const z = deltaZ(position, to) / distance;
    const oldZ = position.z ?? 0;
    if (length >= distance) setVector(position, to.x, to.y, to.z ?? oldZ);
    else setVector(position, position.x + x * length, position.y + y * length, oldZ + z * length);
    const turns = !!forward && distance > EPSILON && this.faceMovement.value;
    if (turns) setVector(forward, x, y, z);
    commitMove(this, body, position, turns ? forward : undefined);
    this.stride = Math.max(0, this.stride - length);
  }
}
