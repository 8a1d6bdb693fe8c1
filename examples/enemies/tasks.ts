// All that the programmer gives the designer: two things that an enemy can do.
import { Action, param } from 'ticktree';
import { TaskRegistry } from 'ticktree/data';
import type { Timeline } from '../timeline';

export interface Fighter {
  readonly name: string;
  readonly position: { x: number; y: number };
}

export interface Enemy extends Fighter {
  /** Takes the hero's blows until it is used up. */
  armor: number;
}

export interface Arena {
  readonly hero: Fighter & { health: number };
  readonly timeline: Timeline;
}

class Strike extends Action<Enemy, Arena> {
  static override readonly meta = { type: 'strike', category: 'Enemy', description: 'Hurts the hero.' };

  weapon = param.required<string>({ type: 'string' });
  damage = param.required<number>({ type: 'number' });

  override onUpdate(): boolean {
    const { hero, timeline } = this.context.world;
    const damage = this.damage.value;
    hero.health -= damage;
    timeline.add(`${this.agent.name}: ${this.weapon.value} for ${damage}`);
    return true;
  }
}

class Say extends Action<Enemy, Arena> {
  static override readonly meta = { type: 'say', category: 'Enemy', description: 'Tells the player what it does.' };

  text = param.required<string>({ type: 'string' });

  override onUpdate(): boolean {
    this.context.world.timeline.add(`${this.agent.name}: ${this.text.value}`);
    return true;
  }
}

export default new TaskRegistry().add(Strike, Say);
