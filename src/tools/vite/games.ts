// The games that run in the pages and workers of a dev server, as the editor's relay reaches them.
import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import { LINE_EVENT, OFFER_EVENT, type LineMessage } from '../hot/link-events';
import type { Dial, End } from '../server/game-relay';

const LOOPBACK_PEER = /^(::1|(::ffff:)?127(\.\d+){3})$/;
const LOOPBACK_NAME = /^(127(\.\d+){3}|([\w-]+\.)*localhost|\[::1\])(:\d+)?$/i;
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

/** A proxy or a tunnel on this machine makes any peer look local, so the names that the page used count too. */
export function isLocal({ socket, headers }: IncomingMessage): boolean {
  const { host = '', origin = host } = headers;
  return (
    LOOPBACK_PEER.test(socket.remoteAddress ?? '') &&
    [host, origin.replace(/^https?:\/\//, '')].every((name) => LOOPBACK_NAME.test(name)) &&
    !PROXY_HEADERS.some((name) => name in headers)
  );
}

/**
 * The editor gets the game that offered itself last. Whatever a client of Vite's socket sends can reach only an editor
 * page that has a line to that client: never a file, and never another client.
 */
export class Games {
  private offers: WebSocket[] = [];
  /** The editor's end of each line. They all lead to the last of `offers`. */
  private readonly pages = new Map<number, End>();
  private lastLine = 0;

  /** Takes each new client of Vite's socket. One that is not on this machine is never listened to. */
  readonly admit = (socket: WebSocket, request: IncomingMessage): void => {
    if (!isLocal(request)) return;
    socket.on('message', (data) => this.hear(socket, String(data)));
    socket.on('close', () => this.withdraw(socket));
  };

  readonly dial: Dial = (page) => {
    const game = this.offers.at(-1);
    if (!game) return undefined;
    const line = ++this.lastLine;
    const send = (text?: string): void =>
      game.send(JSON.stringify({ type: 'custom', event: LINE_EVENT, data: { line, text } }));
    this.pages.set(line, page);
    return { send, close: () => void (this.pages.delete(line) && send()) };
  };

  private hear(socket: WebSocket, message: string): void {
    const { event, data } = parse(message) ?? {};
    if (event === OFFER_EVENT) {
      // A game that offers itself again has a new manager.
      this.hangUp();
      this.offers = [...this.offers.filter((other) => other !== socket), socket];
    } else if (event === LINE_EVENT && socket === this.offers.at(-1)) {
      const page = this.pages.get(data?.line ?? 0);
      if (typeof data?.text === 'string') page?.send(data.text);
      else page?.close();
    }
  }

  private withdraw(socket: WebSocket): void {
    if (socket === this.offers.at(-1)) this.hangUp();
    this.offers = this.offers.filter((other) => other !== socket);
  }

  private hangUp(): void {
    for (const page of Array.from(this.pages.values())) page.close();
  }
}

function parse(message: string): { event?: unknown; data?: Partial<LineMessage> | null } | null {
  try {
    return JSON.parse(message);
  } catch {
    return null;
  }
}
