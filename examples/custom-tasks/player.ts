export type PlayerState = 'away' | 'calling' | 'ready';

export interface Player {
  state: PlayerState;
}

/** Any agent that knows who the player is. */
export interface KnowsPlayer {
  readonly player: Player;
}
