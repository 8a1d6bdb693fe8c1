import { hierarchy, tree } from 'd3-hierarchy';
import type { TaskView, TreeView } from '../../../debug/view/tree-view';
import { captionOf, oneLine } from '../task-look';
import type { Box, Direction } from './geometry';
import { laneRoomOf, MOST_ROWS, ROW_HEIGHT, rowsOf, type TransitionRow } from './transitions';

export interface PlacedTask extends Box {
  readonly index: number;
  readonly depth: number;
  /** The SVG path from its parent, which is empty for the root. */
  readonly edge: string;
}

export interface Layout {
  /** The tasks that no fold hides, by index, in depth-first order. */
  readonly tasks: ReadonlyMap<number, PlacedTask>;
  readonly bounds: Box;
}

const HEIGHT = 36;
const COMMENT_HEIGHT = 16;
const LEVEL_GAP = { right: 26, down: 36 };
const SIBLING_GAP = 9;
const COUSIN_GAP = 15;

/** Room for the longest figures of a profile, such as "88.8 ms · 8.8M runs". */
const WIDTH_WITH_COST = 150;

export function layOut(view: TreeView, folded: ReadonlySet<string>, direction: Direction, hasCosts = false): Layout {
  const { tasks } = view;
  const placed = new Map<number, PlacedTask>();
  if (tasks.length === 0) return { tasks: placed, bounds: { x: 0, y: 0, width: 0, height: 0 } };
  const isRight = direction === 'right';
  const width = (index: number): number =>
    Math.max(widthOf(tasks[index], rowsOf(view, index)), hasCosts ? WIDTH_WITH_COST : 0);
  const height = (index: number): number => heightOf(tasks[index], rowsOf(view, index));
  const [along, across] = isRight ? [width, height] : [height, width];
  const root = tree<number>()
    .nodeSize([1, 1])
    .separation((a, b) => (across(a.data) + across(b.data)) / 2 + (a.parent === b.parent ? SIBLING_GAP : COUSIN_GAP))(
    hierarchy(0, (index) => (folded.has(tasks[index].id) ? undefined : tasks[index].children)),
  );

  const levels: number[] = [];
  root.each(({ data, depth }) => void (levels[depth] = Math.max(levels[depth] ?? 0, along(data))));
  /** After each level, the room for the arrows between the states of the next. */
  const lanes = levels.map(() => 0);
  root.each(
    ({ data, depth, children }) => void (children && (lanes[depth] = Math.max(lanes[depth], laneRoomOf(view, data)))),
  );
  const starts = [0];
  levels.forEach((size, depth) => starts.push(starts[depth] + size + LEVEL_GAP[direction] + lanes[depth]));

  let [least, most] = [0, 0];
  root.eachBefore(({ data: index, depth, x: middle, parent }) => {
    const breadth = across(index);
    const side = Math.round(middle - breadth / 2);
    const box = isRight
      ? { x: starts[depth], y: side, width: levels[depth], height: breadth }
      : { x: side, y: starts[depth], width: breadth, height: along(index) };
    placed.set(index, {
      ...box,
      index,
      depth,
      edge: parent ? edgeOf(placed.get(parent.data)!, box, direction, lanes[depth - 1]) : '',
    });
    least = Math.min(least, side);
    most = Math.max(most, side + breadth);
  });
  const length = starts.at(-1)! - LEVEL_GAP[direction];
  const bounds = isRight
    ? { x: 0, y: least, width: length, height: most - least }
    : { x: least, y: 0, width: most - least, height: length };
  return { tasks: placed, bounds };
}

/** An estimate, which spares a layout per task. Text that is wider ends in an ellipsis. */
function widthOf(task: TaskView, rows: readonly TransitionRow[]): number {
  const name = oneLine(task.name).length * 6.9 + 52;
  const caption = Math.min(captionOf(task).length * 5.2 + 38, 132);
  const comment = Math.min((task.comment?.length ?? 0) * 5.2 + 40, 156);
  const row = Math.min(
    rows.reduce((most, { text }) => Math.max(most, text.length * 5.4 + 36), 0),
    260,
  );
  return 2 * Math.round(Math.max(Math.min(Math.max(name, caption, comment, 96), 210), row) / 2);
}

function heightOf({ comment }: TaskView, { length }: readonly TransitionRow[]): number {
  return HEIGHT + (comment ? COMMENT_HEIGHT : 0) + (length > 0 ? Math.min(length, MOST_ROWS) * ROW_HEIGHT + 3 : 0);
}

/**
 * An elbow with rounded corners. Those of siblings share a trunk, which stays legible for dozens of children.
 * It ends above a state's rows of transitions, which have arrows of their own.
 */
function edgeOf(from: Box, to: Box, direction: Direction, laneRoom: number): string {
  const [start, end, first, last] =
    direction === 'right'
      ? [from.x + from.width, to.x, from.y + from.height / 2, to.y + Math.min(to.height, HEIGHT + COMMENT_HEIGHT) / 2]
      : [from.y + from.height, to.y, from.x + from.width / 2, to.x + to.width / 2];
  const point = (along: number, across: number): string =>
    direction === 'right' ? `${along} ${across}` : `${across} ${along}`;
  const trunk = end - LEVEL_GAP[direction] / 2 + 1 - laneRoom;
  const radius = Math.min(5, Math.abs(last - first) / 2);
  const turn = Math.sign(last - first) * radius;
  return (
    `M${point(start, first)}L${point(trunk - radius, first)}Q${point(trunk, first)} ${point(trunk, first + turn)}` +
    `L${point(trunk, last - turn)}Q${point(trunk, last)} ${point(trunk + radius, last)}L${point(end, last)}`
  );
}
