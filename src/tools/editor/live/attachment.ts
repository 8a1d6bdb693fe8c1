import { Listeners } from '../../../runtime/common/listeners';
import { linkToChannel } from '../../inspector/live/link';
import { BUSY_INTERVAL } from '../../inspector/redraw';
import { ReopeningSocket } from '../../viewer/reopening-socket';
import { clientOf } from '../files/client';
import type { Workspace } from '../files/workspace';
import type { GameKind } from '../protocol';
import { LiveFile } from './live-file';

/** The page's line to a game, which goes through the editor's own server. */
export class Attachment {
  /** How the server reaches a game, or null if it knows of none. */
  way: GameKind;
  /** Undefined while the page is detached. Otherwise it goes on looking for the game. */
  live: LiveFile | undefined;
  /** They hear that there is something new to draw. */
  readonly listeners = new Listeners<void>();
  private paths: readonly string[] = [];
  private hangUp: (() => void) | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly address = location.href,
  ) {
    this.way = workspace.game;
    if (this.way) this.connect();
    // The game would notice by itself, but only after some seconds.
    addEventListener('pagehide', () => this.live?.game.connection.close());
  }

  /** Takes the address that `serveInspector` gave. Rejects with a message for the user. */
  async attach(address: string): Promise<void> {
    this.way = await clientOf(this.address)('attach', { address });
    this.connect();
  }

  /** To the game that the server knows of. */
  connect(): void {
    this.hangUp?.();
    let hasNews = true;
    const socket = new ReopeningSocket(new URL('game', this.address).href.replace(/^http/, 'ws'));
    const link = linkToChannel(socket, () => (hasNews = true));
    const live = (this.live = new LiveFile(link.game, this.workspace));
    live.setPaths(this.paths);
    let said: string | undefined;
    const timer = setInterval(() => {
      link.game.connection.poll(performance.now());
      live.follow();
      // A save that goes unanswered is news too.
      const outcome = live.outcome?.text;
      if (hasNews || outcome !== said) this.listeners.call();
      [hasNews, said] = [false, outcome];
    }, BUSY_INTERVAL);
    this.hangUp = () => {
      clearInterval(timer);
      live.close();
      link.close();
      socket.close();
    };
    this.listeners.call();
  }

  /** The game drops this page's breakpoints, forced results and pause, and the server forgets an address. */
  async detach(): Promise<void> {
    this.hangUp?.();
    this.live = this.hangUp = undefined;
    this.listeners.call();
    if (this.way === 'address') this.way = await clientOf(this.address)('attach', { address: null });
  }

  /** `paths` are those of the folder's tree files. */
  setPaths(paths: readonly string[]): void {
    this.live?.setPaths(paths);
    this.paths = paths;
    this.listeners.call();
  }
}
