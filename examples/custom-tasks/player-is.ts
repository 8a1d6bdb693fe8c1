import { Conditional, param } from 'ticktree';
import type { KnowsPlayer, PlayerState } from './player';

/** Succeeds when the player is in `state`, and fails otherwise. */
export class PlayerIs extends Conditional<KnowsPlayer> {
  state = param.required<PlayerState>();

  override onUpdate(): boolean {
    return this.agent.player.state === this.state.value;
  }
}
