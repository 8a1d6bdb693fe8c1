// What guard.tree.json may use, beside the built-in tasks: a function by its name, and a class by its `meta.type`.
import { Action, param, type Context, type GizmoDrawer, type TaskMeta, type TaskStatus } from 'ticktree';
import type { Facing } from 'ticktree/spatial';
import type { Guard } from './game/guard';
import { distance } from './game/level';
import { alarm, intruder, lead } from './game/variables';
import { playWhistle } from './game/whistle';

/** Notes where the intruder is: for the whole squad during an alarm, and otherwise for this guard. */
export function track(_: Guard, context: Context<Guard>): void {
  const player = context.get(intruder);
  // A copy, or the guard would follow the player through walls.
  if (player) context.set(context.isSet(alarm) ? alarm : lead, { ...player.position });
}

/** Notes where the intruder is, if within earshot. */
export function listen(guard: Guard, context: Context<Guard>): void {
  const player = context.get(intruder);
  if (player && distance(guard.position, player.position) < player.noise) track(guard, context);
}

export function whistle(_: Guard, _context: Context<Guard>, signal: AbortSignal): Promise<void> {
  return playWhistle(signal);
}

/** Makes this guard's lead the squad's alarm. */
export function alertSquad(_: Guard, context: Context<Guard>): void {
  context.set(alarm, context.get(lead));
  context.clear(lead);
}

export function strike(_: Guard, context: Context<Guard>): void {
  context.get(intruder)?.hurt();
}

/** Looks to one side and then to the other, and succeeds. Its fields are plain data, so a save game keeps them. */
export class LookAround extends Action<Facing> {
  static override readonly meta: TaskMeta = {
    type: 'lookAround',
    category: 'Guard',
    description: 'Looks to one side and then to the other.',
  };

  seconds = param(2.5, { type: 'seconds', description: 'How long the whole look takes.' });
  angle = param(100, { type: 'number', description: 'How many degrees it turns to each side.' });
  private heading = 0;
  private startedAt = 0;

  override onStart(): void {
    this.heading = Math.atan2(this.agent.forward.y, this.agent.forward.x);
    this.startedAt = this.time;
  }

  override onUpdate(): TaskStatus {
    const elapsed = this.time - this.startedAt;
    if (elapsed >= this.seconds.value) return 'success';
    const degrees = Math.sin((2 * Math.PI * elapsed) / this.seconds.value) * this.angle.value;
    const heading = this.heading + (degrees * Math.PI) / 180;
    this.agent.forward.x = Math.cos(heading);
    this.agent.forward.y = Math.sin(heading);
    return 'running';
  }

  override onDrawGizmos(draw: GizmoDrawer): void {
    if (this.runId === 0) return;
    const { x, y } = this.agent.position;
    const left = this.startedAt + this.seconds.value - this.time;
    draw.text({ x, y: y + 1.4 }, `${left.toFixed(1)} s`, 'orange');
  }
}
