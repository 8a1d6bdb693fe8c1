import type { ManagerSnapshot } from 'ticktree';
import type { Game } from './game';
import { Guard } from './guard';
import { Player } from './player';

interface SaveGame {
  player: Omit<Player, 'update' | 'hurt'>;
  guards: Pick<Guard, 'name' | 'position' | 'forward'>[];
  ai: ManagerSnapshot;
}

export function saveGame(game: Game): string {
  const guards = game.guards.map((tree) => tree.agent);
  // The snapshot refers to the game's objects by their place in this list.
  const ids = new Map<unknown, number>([game.player, ...guards].map((object, id) => [object, id]));
  const save: SaveGame = {
    player: game.player,
    guards,
    // A whistle cannot be saved halfway, so a guard that was blowing one blows it again.
    ai: game.manager.snapshot({ encode: (value) => ids.get(value), inFlight: 'restart' }),
  };
  return JSON.stringify(save);
}

/** If the save is refused, it throws and the game stays as it was. */
export function loadGame(game: Game, text: string): void {
  const save = JSON.parse(text) as SaveGame;
  const player = Object.assign(new Player(), save.player);
  const objects = [player, ...save.guards.map(({ name, position, forward }) => new Guard(name, position, forward))];

  game.manager.restoreAll(save.ai, {
    definitions: [game.definition],
    decode: (id) => objects[id as number],
    // guard.tree.json may have been edited since the save.
    ifChanged: 'adapt',
  });
  game.player = player;
}
