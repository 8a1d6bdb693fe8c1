import { BehaviorManager } from 'ticktree';
import { Timeline } from '../timeline';
import { stepToward, type Point } from './geometry';
import { Guard, type Activity, type Player } from './guard';
import { guardTree, SIGHT_RANGE } from './tree';

export const FRAME = 0.1;
const FRAMES = 160;

const HOME: Point = { x: 0, y: 0 };
const HIDEOUT: Point = { x: 34, y: 0 };
const SNEAKS_AT = 4;
const HITS_TO_FLEE = 3;
const SNEAK_SPEED = 8;
const FLEE_SPEED = 14;

/** The game around the guard: a scripted player sneaks up, takes three hits and runs away. */
export class Scene {
  readonly timeline = new Timeline();
  readonly player: Player = { position: { ...HIDEOUT }, hitsTaken: 0 };
  readonly guard = new Guard(HOME, this.player);

  // The seed fixes the patrol route, so every run is the same.
  private readonly manager = new BehaviorManager({ seed: 1 });
  private frame = 0;
  private playerPlan: 'hiding' | 'sneaking up' | 'running away' = 'hiding';
  private reportedActivity: Activity | undefined;

  constructor() {
    this.manager.spawn(guardTree, this.guard);
  }

  get isOver(): boolean {
    return this.frame >= FRAMES;
  }

  step(): void {
    this.timeline.now = ++this.frame * FRAME;
    this.movePlayer();
    const hitsBefore = this.player.hitsTaken;

    this.manager.update(FRAME);

    if (this.guard.activity !== this.reportedActivity) {
      this.reportedActivity = this.guard.activity;
      this.timeline.add(`guard is ${this.guard.activity} (player ${this.guard.distanceToPlayer().toFixed(1)} away)`);
    }
    if (this.player.hitsTaken > hitsBefore) this.timeline.add(`player takes hit ${this.player.hitsTaken}`);
  }

  private movePlayer(): void {
    const { player, guard, timeline } = this;
    const plan =
      player.hitsTaken >= HITS_TO_FLEE ? 'running away' : timeline.now >= SNEAKS_AT ? 'sneaking up' : 'hiding';
    if (plan !== this.playerPlan) timeline.add(`player is ${plan}`);
    this.playerPlan = plan;

    if (plan === 'running away') {
      stepToward(player.position, HIDEOUT, FLEE_SPEED * FRAME);
    } else if (plan === 'sneaking up' && guard.distanceToPlayer() > SIGHT_RANGE) {
      stepToward(player.position, guard.position, SNEAK_SPEED * FRAME);
    }
  }
}
