// What a game and the Vite plugin say to each other on Vite's socket, for the editor. It has no path and no token.

/** From a page or a worker: it has a manager to show. */
export const OFFER_EVENT = 'ticktree:offer';
/** In both directions, with a `LineMessage`. */
export const LINE_EVENT = 'ticktree:line';

export interface LineMessage {
  /** Each editor page has a line of its own. */
  readonly line: number;
  /** A message of the inspector's protocol. Without one, the line ends. */
  readonly text?: string;
}
