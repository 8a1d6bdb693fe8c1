// Carries the inspector's protocol between the editor's page and a running game, text for text.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import { LONGEST_ANSWER, LONGEST_REQUEST } from '../../debug/remote/protocol';
import type { GameKind } from '../editor/protocol';
import { socketAddressOf } from './game-address';
import { Refusal } from './guards';

/** One end of a line between a page and a game. */
export interface End {
  send(text: string): void;
  close(): void;
}

/** Opens a line to a game, which answers to `page`. Gives nothing if no game runs. */
export type Dial = (page: End) => End | undefined;

const MOST_LINES = 8;
/** Each end waits for the other's answer, so only one that has stopped reading gets this far behind. */
const MOST_UNSENT_BYTES = 2 * LONGEST_ANSWER;
const HANDSHAKE_MILLISECONDS = 5000;

/** The editor's WebSocket at `game`. It closes when its game goes or is replaced, and the page then opens another. */
export class GameRelay {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: LONGEST_REQUEST, clientTracking: false });
  private readonly pages = new Set<End>();
  private address: string | undefined;

  /** `dialVite` reaches the games of a Vite server. They are used while no address is attached. */
  constructor(private readonly dialVite?: Dial) {}

  get kind(): GameKind {
    return this.address ? 'address' : this.dialVite ? 'vite' : null;
  }

  /** Takes what `serveInspector` printed, or `null` to let go of it. That game need not be running yet. */
  attach(address: string | null): void {
    this.address = address === null ? undefined : socketAddressOf(address);
    this.hangUp();
  }

  accept(path: string, request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (path !== 'game') throw new Refusal(404, 'There is nothing at this address.');
    if (this.pages.size >= MOST_LINES) throw new Refusal(503, 'Too many pages are open.');
    this.server.handleUpgrade(request, stream, head, (socket) => this.attend(socket));
  }

  /** Closes the socket of every page. */
  hangUp(): void {
    for (const page of Array.from(this.pages)) page.close();
  }

  private attend(socket: WebSocket): void {
    const page: End = {
      send: (text) => (socket.bufferedAmount > MOST_UNSENT_BYTES ? page.close() : socket.send(text)),
      close: () => {
        if (!this.pages.delete(page)) return;
        game?.close();
        socket.terminate();
      },
    };
    this.pages.add(page);
    const game = this.address ? dialAddress(this.address, page) : this.dialVite?.(page);
    socket.on('error', page.close).on('close', page.close);
    socket.on('message', (data) => this.pages.has(page) && game?.send(String(data)));
    if (!game) page.close();
  }
}

function dialAddress(address: string, page: End): End {
  const socket = new WebSocket(address, {
    maxPayload: MOST_UNSENT_BYTES,
    handshakeTimeout: HANDSHAKE_MILLISECONDS,
    // A redirect could lead off this machine.
    followRedirects: false,
  });
  const early: string[] = [];
  socket.on('open', () => early.splice(0).forEach((text) => socket.send(text)));
  socket.on('message', (data) => page.send(String(data)));
  socket.on('error', page.close).on('close', page.close);
  return {
    send(text) {
      if (socket.readyState === WebSocket.CONNECTING) early.push(text);
      else socket.send(text);
    },
    close: () => socket.terminate(),
  };
}
