import type { Variable } from 'ticktree';
import type { Point } from 'ticktree/spatial';
import { variables } from '../guard.tree.json';
import type { Player } from './player';

// The tree file declares these. They start as null there, so only the game can say which of its objects they hold.

/** The player, while there is a game to win. All guards share it. */
export const intruder = variables.intruder as Variable<Player | null>;

/** Where the intruder was last noticed, once the whistle has blown. A squad shares it. */
export const alarm = variables.alarm as Variable<Point | null>;

/** A place that this guard alone wants to look at. */
export const lead = variables.lead as Variable<Point | null>;
