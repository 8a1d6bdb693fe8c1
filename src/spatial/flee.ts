import type { GizmoDrawer } from '../runtime/common/gizmos';
import type { TaskStatus } from '../runtime/common/status';
import { param } from '../runtime/definition/param';
import { builtIn, type TaskMeta } from '../runtime/definition/task-class';
import type { Point, Vector } from './agent';
import { finiteAmount } from './checks';
import {
  copyOf,
  cosine,
  deltaZ,
  distanceBetween,
  EPSILON,
  lengthOf,
  PLANE_OPTIONS,
  planeFor,
  setVector,
  sine,
  type Plane,
} from './geometry';
import { Movement } from './movement';
import { lastingPlaceOf, placeOf } from './places';
import { targetParam } from './target-param';

/** The ways out that it tries, in degrees from straight away. */
const TURNS = [0, 45, -45, 90, -90, 135, -135];

/**
 * Moves away from a threat, and succeeds once it is `distance` away. Where the navigator has no path straight away,
 * it tries to each side. Fails when there is no threat or no way out. Its refuge lasts one run at most.
 */
export class Flee extends Movement {
  static override readonly meta: TaskMeta = builtIn({
    type: 'flee',
    category: 'Movement',
    description: 'Moves away from a threat until it is far enough.',
  });

  threat = targetParam();
  distance = param.required<number>({ type: 'number', description: 'How far away is safe.' });
  plane = param<Plane>('xz', PLANE_OPTIONS);
  private refuge: Vector = { x: 0, y: 0 };
  private hasRefuge = false;
  /** Where the threat was when the refuge was chosen. */
  private threatWas: Vector = { x: 0, y: 0 };

  override onStart(): void {
    this.hasRefuge = false;
  }

  override onUpdate(): TaskStatus {
    const body = this.beginStep();
    const { position } = body;
    const threat = placeOf(this, 'The threat', this.threat.value);
    if (!threat) return 'failure';
    if (this.isSafeFrom(position, threat)) return 'success';
    const slack = body.navigator ? this.repathDistance.value : 0;
    const holds = this.hasRefuge && distanceBetween(this.threatWas, threat) <= slack;
    let status = holds ? this.travel(body, this.refuge) : 'failure';
    for (let index = 0; status === 'failure' && index < TURNS.length; index++) {
      this.chooseRefuge(position, threat, TURNS[index]);
      status = this.travel(body, this.refuge);
    }
    this.hasRefuge = status === 'running';
    if (status === 'failure') return 'failure';
    return this.isSafeFrom(position, threat) ? 'success' : 'running';
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    const threat = lastingPlaceOf(this, 'The threat', this.threat.value);
    if (threat) draw.circle(threat, this.distance.value, 'tomato');
    if (this.hasRefuge) this.drawRoute(draw, this.refuge);
  }

  private isSafeFrom(position: Point, threat: Point): boolean {
    return distanceBetween(position, threat) >= finiteAmount('distance', this.distance.value) - EPSILON;
  }

  private chooseRefuge(position: Point, threat: Point, turn: number): void {
    const plane = planeFor(this, position);
    if ((this.refuge.z === undefined) !== (position.z === undefined)) this.refuge = copyOf(position);
    if ((this.threatWas.z === undefined) !== (threat.z === undefined)) this.threatWas = copyOf(threat);
    setVector(this.threatWas, threat.x, threat.y, threat.z ?? 0);

    // From the threat to the agent, within the plane.
    const awayX = position.x - threat.x;
    const awayY = plane === 'xz' ? 0 : position.y - threat.y;
    const awayZ = plane === 'xy' ? 0 : deltaZ(threat, position);
    const away = lengthOf(awayX, awayY, awayZ);
    // On top of the threat, any way is as good as another.
    const x = away === 0 ? 1 : awayX / away;
    const y = away === 0 ? 0 : awayY / away;
    const z = away === 0 ? 0 : awayZ / away;

    // The refuge lies further out by the acceptance radius, so that stopping short of it is still safe.
    const safe = this.distance.value;
    const whole = distanceBetween(position, threat);
    const reach = Math.sqrt(Math.max(0, safe * safe - (whole * whole - away * away))) + this.acceptanceRadius.value;
    const cos = cosine(turn);
    const sin = turn === 0 ? 0 : Math.sign(turn) * sine(Math.abs(turn));
    const side = plane === 'xy' ? y : z;
    const turnedSide = x * sin + side * cos;
    setVector(
      this.refuge,
      position.x - awayX + (x * cos - side * sin) * reach,
      position.y - awayY + (plane === 'xy' ? turnedSide : y) * reach,
      (position.z ?? 0) - awayZ + (plane === 'xy' ? z : turnedSide) * reach,
    );
    this.forgetPath();
  }
}
