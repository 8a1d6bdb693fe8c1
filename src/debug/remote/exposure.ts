import { messageOf } from '../../runtime/common/text';
import { RUNNER } from '../../runtime/manager/base-tree';
import type { CoreManager } from '../../runtime/manager/core-manager';
import type { ExposeOptions } from './expose-options';
import { LiveGame } from './live-game';
import { decode, encode, LONGEST_REQUEST, requestSchema, type Answer, type Request } from './protocol';
import { Session } from './session';

export const MOST_PAGES = 8;
const PING_MILLISECONDS = 2000;
/** Pings are counted, and not seconds, so that a game that stood in a debugger does not blame its pages. */
const MOST_UNANSWERED = 5;

/** How an exposure reaches its pages. */
export interface Line {
  post(message: string): void;
  /** Called after a bad message, and when a page has stopped answering. */
  hangUp?(): void;
  /** Only for a page in the game's own thread, which cannot vanish. Hears that it has something new to show. */
  onChange?(): void;
}

/** A manager as it is offered on one channel. Until a page says hello, it has no hold on the manager at all. */
export class Exposure {
  readonly sessions = new Map<string, Session>();
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly manager: CoreManager,
    private readonly options: ExposeOptions,
    private readonly line: Line,
  ) {}

  /** It never throws. A bad message ends the sessions of this channel. */
  hear(message: string): void {
    try {
      this.answer(decode(requestSchema, message, LONGEST_REQUEST));
    } catch (error) {
      this.close(messageOf(error));
      this.line.hangUp?.();
    }
  }

  /** Ends every session. A page may begin a new one. */
  close(reason: string): void {
    for (const page of Array.from(this.sessions.keys())) this.end(page);
    this.post({ type: 'closed', reason });
  }

  private answer(request: Request): void {
    const { page } = request;
    if (request.type === 'bye' || request.type === 'hello') this.end(page);
    if (request.type === 'bye') return;
    if (request.type === 'hello') {
      if (this.sessions.size === MOST_PAGES)
        return this.post({ type: 'closed', page, reason: 'Too many pages are open.' });
      this.begin(page, request.serial);
    }
    const session = this.sessions.get(page);
    if (!session) return this.post({ type: 'closed', page, reason: 'The session has ended.' });
    session.silence = 0;
    if (request.type === 'pong') return;
    const error = request.type === 'command' ? session.run(request.name, request.args) : undefined;
    // A command runs the game's listeners, and one of those may have closed the inspector.
    if (this.sessions.has(page)) this.post({ type: 'update', page, id: request.id, error, ...session.changes() });
  }

  private begin(page: string, serial: number | undefined): void {
    const { manager, options, line } = this;
    const game = new LiveGame(manager, options, () => line.onChange?.());
    this.sessions.set(page, new Session(game, options.readOnly ?? false));
    const wanted = serial !== undefined && manager.trees.find((tree) => tree[RUNNER].serial === serial);
    if (wanted) game.select(wanted);
    if (line.onChange || this.timer !== undefined) return;
    this.timer = setInterval(() => this.ping(), PING_MILLISECONDS);
    // Only Node's timers have it.
    this.timer.unref?.();
  }

  private end(page: string): void {
    this.sessions.get(page)?.game.close();
    this.sessions.delete(page);
    if (this.sessions.size > 0 || this.timer === undefined) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }

  /** Most channels do not tell when their other end has gone. A hidden tab stops asking, but it still answers. */
  private ping(): void {
    for (const [page, session] of Array.from(this.sessions)) {
      if (session.silence++ < MOST_UNANSWERED) this.post({ type: 'ping', page });
      else this.end(page);
    }
    if (this.sessions.size === 0) this.line.hangUp?.();
  }

  private post(answer: Answer): void {
    this.line.post(encode(answer));
  }
}
