import { describe } from '../../runtime/common/text';
import { isThenable } from '../../runtime/common/thenable';

/**
 * One end of something that carries texts, in order: a `MessagePort`, a `Worker` or a worker's `self`, a `WebSocket`,
 * one of their kin in Node, or an object of your own with the same methods.
 */
export type InspectorChannel = ({ postMessage(message: string): void } | { send(message: string): void }) &
  (
    | { addEventListener(type: 'message', listener: (event: object) => void): void }
    | { on(type: 'message', listener: (data: unknown) => void): void }
  );

type Listen = (type: string, listener: (event: never) => void) => void;

interface AnyChannel {
  postMessage?(message: string): unknown;
  send?(message: string, onSent?: () => void): unknown;
  addEventListener?: Listen;
  removeEventListener?: Listen;
  on?: Listen;
  off?: Listen;
  start?(): void;
  readyState?: number | string;
  window?: unknown;
  /** The process of a cluster's worker. */
  process?: object;
}

export function isWindow(value: unknown): boolean {
  if (!value || (value as AnyChannel).window !== value) return false;
  // Games set `self.window = self` in a worker, for libraries that expect a page.
  const workerScope: unknown = Reflect.get(globalThis, 'WorkerGlobalScope');
  return !(typeof workerScope === 'function' && value instanceof workerScope);
}

/** Node's `process`, a child process or a cluster's worker. */
function isProcess(channel: AnyChannel): boolean {
  return [channel, channel.process].some((one) => one && typeof one === 'object' && 'connected' in one && 'pid' in one);
}

export function isChannel(value: unknown): value is InspectorChannel {
  const channel = value as AnyChannel | null | undefined;
  // Any site can post to a window, and what is posted to one does not come from the same object.
  if (!channel || isWindow(channel)) return false;
  const [post, listen] = [channel.postMessage ?? channel.send, channel.addEventListener ?? channel.on];
  return typeof post === 'function' && typeof listen === 'function';
}

export function describeNonChannel(value: unknown): string {
  return isWindow(value)
    ? 'a window. Make a MessageChannel, and post one of its ports to the other window'
    : describe(value);
}

/** Drops the message if the channel is not open. Both ends recover from that. */
export function post(channel: InspectorChannel, message: string): void {
  const any = channel as AnyChannel;
  if (any.readyState !== undefined && any.readyState !== 1 && any.readyState !== 'open') return;
  try {
    // A process that has no callback to tell of a failure emits 'error', which ends the game if nothing listens.
    const sent = isProcess(any) ? any.send!(message, ignore) : (any.postMessage ?? any.send)!.call(any, message);
    if (isThenable(sent)) sent.then(undefined, ignore);
  } catch {
    // It has closed.
  }
}

function ignore(): void {}

/** Returns the function that stops listening. It leaves the channel open, since the game may use it too. */
export function listen(channel: InspectorChannel, onData: (data: unknown) => void, onClose: () => void): () => void {
  const any = channel as AnyChannel;
  const isTarget = any.addEventListener !== undefined;
  const [add, remove] = isTarget ? [any.addEventListener, any.removeEventListener] : [any.on, any.off];
  let isListening = true;
  const onMessage = (event: { data: unknown }): unknown => isListening && onData(isTarget ? event.data : event);
  const onEnd = (): unknown => isListening && onClose();
  const listeners = Object.entries({
    message: onMessage,
    close: onEnd,
    exit: onEnd,
    ...(isProcess(any) && { disconnect: onEnd }),
  });
  for (const [type, listener] of listeners) add!.call(any, type, listener);
  // A MessagePort delivers nothing until then.
  if (any.postMessage) any.start?.();
  return () => {
    isListening = false;
    for (const [type, listener] of listeners) remove?.call(any, type, listener);
  };
}
