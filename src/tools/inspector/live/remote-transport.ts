import type { Hit, Trigger } from '../../../debug/remote/transport';
import type { CommandedGame } from './commanded-game';
import type { Transport } from './transport';

/** Pauses and steps the game at the other end of a channel. */
export class RemoteTransport implements Transport {
  constructor(private readonly game: CommandedGame) {}

  get isPaused(): boolean {
    return this.game.status.isPaused;
  }

  get hit(): Hit | undefined {
    return this.game.status.hit ?? undefined;
  }

  pause(): void {
    this.game.tell('pause', {}, { isPaused: true });
  }

  resume(): void {
    this.game.tell('resume', {}, { isPaused: false });
  }

  step(): void {
    this.game.tell('step', {}, { isPaused: true });
  }

  hasBreakpoint(tree: string, task: string, trigger: Trigger): boolean {
    return this.indexOf(tree, task, trigger) >= 0;
  }

  toggleBreakpoint(tree: string, task: string, trigger: Trigger): void {
    const breakpoints = this.game.status.breakpoints.slice();
    const index = this.indexOf(tree, task, trigger);
    if (index >= 0) breakpoints.splice(index, 1);
    else breakpoints.push({ tree, task, trigger });
    this.game.tell('toggleBreakpoint', { tree, task, trigger }, { breakpoints });
  }

  private indexOf(tree: string, task: string, trigger: Trigger): number {
    return this.game.status.breakpoints.findIndex(
      (one) => one.task === task && one.trigger === trigger && one.tree === tree,
    );
  }
}
