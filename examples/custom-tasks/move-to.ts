import { Action, param, type TaskStatus } from 'ticktree';

export interface Point {
  x: number;
  y: number;
}

/** All that the task needs of an agent. It fits the tree of any agent that has at least this. */
export interface Mover {
  readonly position: Point;
}

/** Moves straight toward `target` at `speed` units a second. Runs until it gets there, then succeeds. */
export class MoveTo extends Action<Mover> {
  target = param.required<Point>();
  speed = param(1);

  override onUpdate(): TaskStatus {
    const { position } = this.agent;
    // Read on every update: a param bound to a variable can change on the way.
    const target = this.target.value;
    const distance = Math.hypot(target.x - position.x, target.y - position.y);
    const step = this.speed.value * this.deltaTime;

    if (distance <= step) {
      position.x = target.x;
      position.y = target.y;
      return 'success';
    }
    position.x += ((target.x - position.x) / distance) * step;
    position.y += ((target.y - position.y) / distance) * step;
    return 'running';
  }
}
