// A transition is drawn as a row in the state that it leaves, with an arrow from that row to the state that it enters.
// One from any state is a row in the machine itself.
import { triggerWords } from '../../../debug/view/transition-view';
import type { TreeView } from '../../../debug/view/tree-view';
import { oneLine } from '../task-look';
import type { Box, Direction } from './geometry';

export interface TransitionRow {
  /** The index of the machine, and the place of the transition in its list. */
  readonly machine: number;
  readonly place: number;
  /** The index of the state that it enters, if that is known. */
  readonly to: number | undefined;
  readonly text: string;
}

export interface Arrow extends TransitionRow {
  /** The index of the state that it leaves. */
  readonly from: number;
  /** SVG paths. */
  readonly line: string;
  readonly head: string;
}

export const ROW_HEIGHT = 15;
/** A task with more transitions shows this many rows, of which the last counts the rest. */
export const MOST_ROWS = 10;
const LANE_WIDTH = 9;
const MOST_LANES = 10;
const FIRST_LANE = 17;

const NO_ROWS: readonly TransitionRow[] = [];
const rowsByView = new WeakMap<TreeView, Map<number, TransitionRow[]>>();

export function rowsOf(view: TreeView, index: number): readonly TransitionRow[] {
  if (!rowsByView.has(view)) rowsByView.set(view, listRows(view));
  return rowsByView.get(view)!.get(index) ?? NO_ROWS;
}

function listRows({ tasks }: TreeView): Map<number, TransitionRow[]> {
  const rows = new Map<number, TransitionRow[]>();
  tasks.forEach(({ transitions, children }, machine) =>
    transitions?.forEach((transition, place) => {
      const to = children.at(transition.to < 0 ? children.length : transition.to);
      const text = `→ ${to === undefined ? '?' : oneLine(tasks[to].name)} ${triggerWords(transition)}`;
      for (const holder of new Set(transition.from?.map((from) => children[from]) ?? [machine])) {
        if (!rows.has(holder)) rows.set(holder, []);
        rows.get(holder)!.push({ machine, place, to, text: transition.from ? text : `any ${text}` });
      }
    }),
  );
  return rows;
}

/** The states of a machine that arrows lead to. Those to one state share a lane. */
function targetsOf(view: TreeView, machine: number): number[] {
  const { transitions = [], children } = view.tasks[machine];
  const places = new Set(transitions.map(({ from, to }) => from && to));
  return children.filter((_, place) => places.has(place));
}

/** The room that the arrows take between a task and its children. */
export function laneRoomOf(view: TreeView, index: number): number {
  const lanes = view.tasks[index].transitions ? Math.min(targetsOf(view, index).length, MOST_LANES) : 0;
  return lanes === 0 ? 0 : FIRST_LANE + (lanes - 1) * LANE_WIDTH;
}

/** `boxes` has the tasks that no fold hides. */
export function arrowsOf(view: TreeView, boxes: ReadonlyMap<number, Box>, direction: Direction): Arrow[] {
  const point = (along: number, across: number): string =>
    direction === 'right' ? `${along} ${across}` : `${across} ${along}`;
  return Array.from(boxes).flatMap(([from, source]) => {
    const rows = rowsOf(view, from);
    return rows.flatMap((row, line): Arrow[] => {
      const target = row.to === undefined || row.machine === from ? undefined : boxes.get(row.to);
      if (!target) return [];
      const rowsBelow = Math.max(0, Math.min(rows.length, MOST_ROWS) - line - 1);
      const [side, first, last] =
        direction === 'right'
          ? [source.x, source.y + source.height - (rowsBelow + 0.5) * ROW_HEIGHT - 2, target.y + 8]
          : [source.y, source.x + source.width - 10 - rowsBelow * LANE_WIDTH, target.x + 12];
      const lane = side - FIRST_LANE - (targetsOf(view, row.machine).indexOf(row.to!) % MOST_LANES) * LANE_WIDTH;
      const turn = Math.sign(last - first) * 4;
      return [
        {
          ...row,
          from,
          line:
            `M${point(side, first)}L${point(lane + 4, first)}Q${point(lane, first)} ${point(lane, first + turn)}` +
            `L${point(lane, last - turn)}Q${point(lane, last)} ${point(lane + 4, last)}L${point(side - 6, last)}`,
          head: `M${point(side, last)}L${point(side - 7, last - 3.5)}L${point(side - 7, last + 3.5)}Z`,
        },
      ];
    });
  });
}
