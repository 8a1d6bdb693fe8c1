/** A channel that opens a WebSocket whenever it has something to send and none is open. */
export class ReopeningSocket extends EventTarget {
  private socket: WebSocket | undefined = undefined;
  /** Only the latest waits for the socket to open. A page without a session says the same each time. */
  private waiting = '';

  constructor(private readonly address: string) {
    super();
  }

  send(message: string): void {
    const socket = (this.socket ??= this.open());
    if (socket.readyState === WebSocket.OPEN) socket.send(message);
    else this.waiting = message;
  }

  /** What was sent before still goes out. */
  close(): void {
    this.socket?.close();
  }

  private open(): WebSocket {
    const socket = new WebSocket(this.address);
    socket.onopen = () => socket.send(this.waiting);
    socket.onmessage = ({ data }) => this.dispatchEvent(new MessageEvent('message', { data }));
    socket.onclose = () => {
      this.socket = undefined;
      this.dispatchEvent(new Event('close'));
    };
    return socket;
  }
}
