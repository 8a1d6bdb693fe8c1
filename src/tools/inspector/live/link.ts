import { listen, post, type InspectorChannel } from '../../../debug/remote/channel';
import type { ExposeOptions } from '../../../debug/remote/expose-options';
import { Exposure } from '../../../debug/remote/exposure';
import { isMessage } from '../../../debug/remote/protocol';
import type { BaseTree } from '../../../runtime/manager/base-tree';
import type { CoreManager } from '../../../runtime/manager/core-manager';
import { RemoteGame } from './remote-game';

/** A page's game, and the means by which it is reached. */
export interface Link {
  readonly game: RemoteGame;
  /** Only a manager in the page's own thread has trees that can be handed over. */
  select?(tree: BaseTree): void;
  close(): void;
}

export function linkToChannel(channel: InspectorChannel, onChange: () => void): Link {
  const game = new RemoteGame((message) => post(channel, message), onChange);
  const stopListening = listen(
    channel,
    (data) => isMessage(data) && game.connection.hear(data),
    () => game.connection.lose('The connection has closed.'),
  );
  const close = (): void => {
    stopListening();
    game.connection.close();
  };
  return { game, close };
}

/** The same messages as on a channel, each handed over at once. `onNews` hears that a poll would bring something. */
export function linkToManager(
  manager: CoreManager,
  options: ExposeOptions,
  onChange: () => void,
  onNews: () => void,
): Link {
  const game: RemoteGame = new RemoteGame((message) => exposure.hear(message), onChange);
  const exposure = new Exposure(manager, options, {
    post: (message) => game.connection.hear(message),
    onChange: onNews,
  });
  return {
    game,
    select: (tree) => exposure.sessions.forEach((session) => session.game.select(tree)),
    close: () => game.connection.close(),
  };
}
