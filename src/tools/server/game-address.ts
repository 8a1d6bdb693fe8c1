/** `serveInspector` listens on 127.0.0.1, so "localhost" is not looked up. A tunnel may listen on either. */
const LOOPBACK = new Map([
  ['127.0.0.1', '127.0.0.1'],
  ['localhost', '127.0.0.1'],
  ['[::1]', '[::1]'],
]);

export class AddressError extends Error {}

/** The WebSocket behind an address of `serveInspector`. Throws unless it is on this machine. No error repeats the token. */
export function socketAddressOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const host = LOOPBACK.get(url?.hostname ?? '');
  if (url?.hostname && !host) {
    throw new AddressError(
      `The editor attaches only to 127.0.0.1 and localhost, and not to ${url.hostname}. For a game on another machine, forward its port with "ssh -L".`,
    );
  }
  const token = /^\/([\w-]{16,256})\/?$/.exec(url?.pathname ?? '')?.[1];
  if (url?.protocol !== 'http:' || !token) {
    throw new AddressError('Give the whole address of serveInspector, as in http://127.0.0.1:PORT/TOKEN/.');
  }
  return `ws://${host}:${url.port || 80}/${token}/socket`;
}
