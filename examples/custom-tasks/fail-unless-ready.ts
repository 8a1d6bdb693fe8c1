import { Decorator, type TaskStatus } from 'ticktree';
import type { KnowsPlayer } from './player';

/** Runs its child to the end. Passes on the result if the player is ready by then, and fails otherwise. */
export class FailUnlessReady extends Decorator<KnowsPlayer> {
  override decorate(status: TaskStatus): TaskStatus {
    return this.agent.player.state === 'ready' ? status : 'failure';
  }
}
