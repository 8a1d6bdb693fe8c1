// All that the programmer gives the designer: three things that an enemy can do.
import { Action, Decorator, param } from 'ticktree';
import type { Timeline } from '../timeline';
import type { Animation } from './animation';

export interface Fighter {
  readonly name: string;
  readonly position: { x: number; y: number };
}

export interface Enemy extends Fighter {
  /** Takes the hero's blows until it is used up. */
  armor: number;
  animation: Animation | null;
}

export interface Arena {
  readonly hero: Fighter & { health: number };
  readonly timeline: Timeline;
}

/** The animation's clock is the game's, so this task has no state of its own to save. */
export class Animate extends Decorator<Enemy> {
  static override readonly meta = {
    type: 'animate',
    category: 'Enemy',
    description: 'Plays an attack for as long as its child runs. The clip sends "marker" events: impact, then end.',
  };

  clip = param.required<string>({ type: 'string' });
  windUp = param(1, { type: 'seconds', description: 'The clip is stretched so that its blow lands after this time.' });

  override onStart(): void {
    this.agent.animation = { clip: this.clip.value, windUp: this.windUp.value, time: 0 };
  }

  override onEnd(): void {
    this.agent.animation = null;
  }
}

export class Strike extends Action<Enemy, Arena> {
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

export class Say extends Action<Enemy, Arena> {
  static override readonly meta = { type: 'say', category: 'Enemy', description: 'Tells the player what it does.' };

  text = param.required<string>({ type: 'string' });

  override onUpdate(): boolean {
    this.context.world.timeline.add(`${this.agent.name}: ${this.text.value}`);
    return true;
  }
}
