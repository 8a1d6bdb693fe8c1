import { distance, type Point } from './geometry';
import type { Guard } from './guard';
import { PATROL_RADIUS } from './tree';

// A character is about twice as tall as it is wide.
const UNITS_PER_COLUMN = 1.5;
const UNITS_PER_ROW = 3;
const COLUMNS = 41;
const ROWS = 15;
const HOME_COLUMN = 15;
const HOME_ROW = 7;

export const LEGEND = 'G guard   P player   H home   . patrol area';

/** Draws the world around the guard's home, as one string per row. */
export function drawMap({ home, position, player }: Guard): string[] {
  const cells = Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column): string => {
      const x = home.x + (column - HOME_COLUMN) * UNITS_PER_COLUMN;
      const y = home.y + (row - HOME_ROW) * UNITS_PER_ROW;
      return distance({ x, y }, home) <= PATROL_RADIUS ? '.' : ' ';
    }),
  );

  const mark = ({ x, y }: Point, symbol: string): void => {
    const row = HOME_ROW + Math.round((y - home.y) / UNITS_PER_ROW);
    const column = HOME_COLUMN + Math.round((x - home.x) / UNITS_PER_COLUMN);
    if (cells[row]?.[column]) cells[row][column] = symbol;
  };
  mark(home, 'H');
  mark(player.position, 'P');
  mark(position, 'G');

  const border = `+${'-'.repeat(COLUMNS)}+`;
  return [border, ...cells.map((row) => `|${row.join('')}|`), border];
}
