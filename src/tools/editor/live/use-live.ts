import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { Attachment } from './attachment';
import type { LiveFile } from './live-file';

/** Renders the component again at news from the game. The page as a whole does not use it, so that its forms are left alone. */
export function useLive(attachment: Attachment): LiveFile | undefined {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => attachment.listeners.add(redraw), [attachment]);
  return attachment.live;
}
