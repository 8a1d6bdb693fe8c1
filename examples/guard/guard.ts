import { distance, stepToward, type Point } from './geometry';

export type Activity = 'patrolling' | 'chasing' | 'attacking' | 'returning home';

export interface Player {
  readonly position: Point;
  hitsTaken: number;
}

/** The agent: an ordinary game object that knows nothing about behavior trees. */
export class Guard {
  readonly position: Point;
  activity: Activity = 'patrolling';

  constructor(
    readonly home: Point,
    readonly player: Player,
  ) {
    this.position = { ...home };
  }

  distanceToPlayer(): number {
    return distance(this.position, this.player.position);
  }

  strike(): void {
    this.activity = 'attacking';
    this.player.hitsTaken++;
  }

  /** Takes one step, and says whether the guard has arrived. */
  move(activity: Activity, target: Point, step: number): boolean {
    this.activity = activity;
    return stepToward(this.position, target, step);
  }
}
