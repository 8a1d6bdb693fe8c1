import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket, type ClientOptions } from 'ws';

/** An open WebSocket with the texts that it has heard. It is closed when the test ends. */
export async function connect(address: string, options: ClientOptions = {}, protocol?: string) {
  const socket = new WebSocket(address, protocol, options);
  const heard: string[] = [];
  socket.on('message', (data) => heard.push(String(data))).on('error', () => {});
  const closed = new Promise((resolve) => socket.on('close', resolve));
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  return { socket, heard, closed };
}
