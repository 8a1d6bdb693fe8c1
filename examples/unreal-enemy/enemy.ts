import type { Facing, Located, Mover, PathNavigator, Point } from 'ticktree/spatial';

const BLEND_OUT = 0.5;

export interface Player extends Located {
  readonly name: string;
}

/** What the enemy knows of the level. An empty one is an open field. */
export interface Level {
  readonly navigator?: PathNavigator;
  readonly isClear?: (from: Point, to: Point) => boolean;
}

/** Stands in for a game engine's animation player, which reports back by callback. */
export class Animator {
  #current: { left: number; onDone: () => void } | undefined;

  play(seconds: number, onDone: () => void): void {
    this.#current = { left: seconds, onDone };
  }

  /** Replaces what is playing, whose callback is dropped. */
  blendOut(onDone: () => void): void {
    this.play(BLEND_OUT, onDone);
  }

  update(seconds: number): void {
    const current = this.#current;
    if (!current || (current.left -= seconds) > 0) return;
    this.#current = undefined;
    current.onDone();
  }
}

/** Its ground is the xz plane. */
export class Enemy implements Mover, Facing {
  readonly position = { x: 0, y: 0, z: 0 };
  readonly forward = { x: 1, y: 0, z: 0 };
  readonly animator = new Animator();

  constructor(
    private readonly level: Level,
    private readonly players: readonly Player[],
    readonly report: (text: string) => void,
  ) {}

  get navigator(): PathNavigator | undefined {
    return this.level.navigator;
  }

  hasLineOfSight(from: Point, to: Point): boolean {
    return this.level.isClear?.(from, to) ?? true;
  }

  /** The nearest player within earshot. Walls do not stop sound. */
  listen(range: number): Player | null {
    let nearest: Player | null = null;
    let least = range * range;
    for (const player of this.players) {
      const x = player.position.x - this.position.x;
      const z = (player.position.z ?? 0) - this.position.z;
      if (x * x + z * z > least) continue;
      least = x * x + z * z;
      nearest = player;
    }
    return nearest;
  }
}
