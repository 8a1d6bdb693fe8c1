import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '../../runtime/common/text';
import { admit, readBody, Refusal, SAFETY_HEADERS } from './guards';
import { text, type Reply, type Routes } from './reply';

export interface Site {
  /** It ends with the token and a slash, so the page's relative addresses carry the token. */
  readonly url: string;
  readonly port: number;
  readonly token: string;
  readonly closed: Promise<unknown>;
  close(): void;
}

export interface SiteOptions {
  /** The default is a new random one. */
  readonly token?: string;
  /** Neither the server nor its connections keep the process alive. */
  readonly isBackground?: boolean;
  /** Takes a request for a WebSocket, once it has passed the guards. It may throw a `Refusal`. */
  upgrade?(path: string, request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export class ListenError extends Error {}

const LOOPBACK = '127.0.0.1';
/** The port is taken, or the system keeps it for others, as Windows does with whole ranges for Hyper-V and WSL. */
const PORT_UNAVAILABLE = ['EADDRINUSE', 'EACCES', 'EPERM'];

/** Serves `routes` to this machine alone, at an address that cannot be guessed. If the port cannot be had, it takes a free one. */
export async function serve(routes: Routes, wantedPort = 0, options: SiteOptions = {}): Promise<Site> {
  const { token = randomBytes(24).toString('base64url'), isBackground, upgrade } = options;
  const server = createServer(async (request, response) => {
    const { status = 200, type, body } = await answer(request, routes, token).catch(replyToError);
    const length = Buffer.byteLength(body);
    response.writeHead(status, {
      ...SAFETY_HEADERS,
      'content-type': `${type}; charset=utf-8`,
      'content-length': length,
    });
    response.end(body);
  });
  if (upgrade) {
    server.on('upgrade', (request, socket, head) => {
      socket.on('error', () => socket.destroy());
      try {
        upgrade(admit(request, token).path, request, socket, head);
      } catch (error) {
        const { status } = replyToError(error);
        socket.end(`HTTP/1.1 ${status} Refused\r\nconnection: close\r\n\r\n`, () => socket.destroy());
      }
    });
  }
  await listen(server, wantedPort);
  // Such as running out of file handles while accepting a connection. Unheard, it would end the process.
  server.on('error', (error) => console.error(`ticktree's server: ${error.message}`));
  if (isBackground) server.unref().on('connection', (socket) => socket.unref());
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${LOOPBACK}:${port}/${token}/`,
    port,
    token,
    closed: new Promise((resolve) => server.once('close', resolve)),
    close: () => server.close().closeAllConnections(),
  };
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if (port !== 0 && PORT_UNAVAILABLE.includes((error as NodeJS.ErrnoException).code ?? '')) return listen(server, 0);
    throw new ListenError(`Cannot listen on port ${port}: ${messageOf(error)}.`);
  }
}

async function answer(request: IncomingMessage, routes: Routes, token: string): Promise<Reply> {
  const { path, query } = admit(request, token);
  const route = routes.get(path);
  if (!route) throw new Refusal(404, 'There is nothing at this address.');
  if (route.get && (request.method === 'GET' || request.method === 'HEAD')) return route.get(query);
  if (route.post && request.method === 'POST') return route.post(await readBody(request), query);
  throw new Refusal(405, `This address does not take ${request.method}.`);
}

function replyToError(error: unknown): Reply {
  return { ...text(`${messageOf(error)}\n`), status: error instanceof Refusal ? error.status : 500 };
}
