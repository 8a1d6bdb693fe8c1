// What letting go at a point would do.
import type { GraphHandle } from '../../ui/graph/graph';
import type { Box } from '../../ui/graph/geometry';
import type { PlacedTask } from '../../ui/graph/layout';
import { moveAll } from '../document/group-edits';
import { refusalOf as refusalOfEdit } from '../document/refusal';
import type { Spot } from '../document/shape-edits';
import { describeSpot, quotedName, refusalOf, roomIn } from '../document/spots';
import { capacityOf, kindOf } from '../document/task-facts';
import { tasksOf, type DocumentTask } from '../document/tree-document';
import type { Item } from '../palette/items';
import type { Editing, Point } from './editing';
import { groupName, isInGroup } from './group-actions';

/** A task of the tree, a new one from the palette, or a wire from a task's port. */
export type Load =
  | { readonly what: 'task' | 'port'; readonly task: DocumentTask }
  | { readonly what: 'item'; readonly task: DocumentTask; readonly item: Item };

export interface Drop {
  /** The task that would go to the spot. For a wire that ends on nothing, one is yet to be chosen. */
  readonly task?: DocumentTask;
  readonly spot: Spot;
  readonly text: string;
  readonly isRefused: boolean;
  /** What to mark, in the layout's coordinates: a line between tasks, or a whole task. */
  readonly mark?: Box;
}

/** How far from a task the pointer still aims at it. */
const REACH = 40;
/** The part of a task, at either side, that means beside it and not inside it. */
const RIM = 0.26;
const LINE = 3;
const GAP = 4.5;

export function inScene({ viewport, camera }: GraphHandle, { x, y }: Point): Point {
  const { left, top } = viewport.getBoundingClientRect();
  const [sceneX, sceneY] = camera.toScene(x - left, y - top);
  return { x: sceneX, y: sceneY };
}

export function dropAt(editing: Editing, graph: GraphHandle, load: Load, pointer: Point): Drop | undefined {
  const { document, palette } = editing;
  const room = graph.viewport.getBoundingClientRect();
  if (distanceTo(room, pointer) > 0) return undefined;
  const drop = (task: DocumentTask, spot: Spot, mark?: Box): Drop => {
    const isGroup = isInGroup(editing, task.key);
    const refusal = isGroup
      ? refusalOfEdit(() => moveAll(document, palette, editing.selection, spot))
      : refusalOf(document, palette, task, spot);
    const verb = load.what === 'item' ? (spot.at === 'around' ? 'Wrap' : 'Add') : 'Move';
    const place =
      spot.at === 'around' && isInGroup(editing, spot.key)
        ? `around ${groupName(editing)}`
        : describeSpot(document, spot);
    const text = refusal ?? `${verb} ${isGroup ? groupName(editing) : quotedName(task)} ${place}`;
    return { task, spot, text, isRefused: refusal !== undefined, mark };
  };
  if (!document.root) return drop(load.task, { at: 'root' });

  const point = inScene(graph, pointer);
  let place: PlacedTask | undefined;
  for (const other of graph.layout.tasks.values()) {
    if (distanceTo(other, point) < (place ? distanceTo(place, point) : REACH)) place = other;
  }
  const target = place && tasksOf(document)[place.index];
  if (load.what === 'port') {
    const spot: Spot = { at: 'inside', key: load.task.key };
    if (place && distanceTo(place, point) === 0) return target === load.task ? undefined : drop(target!, spot, place);
    return { spot, text: `Add a task ${describeSpot(document, spot)}…`, isRefused: false };
  }
  if (!place || !target || target === load.task) return undefined;

  const isRight = graph.direction === 'right';
  const [x, y] = [(point.x - place.x) / place.width, (point.y - place.y) / place.height];
  const [along, across] = isRight ? [x, y] : [y, x];
  const { key } = target;
  const isRoot = target === document.root;
  const isOpen = roomIn(target, palette, load.task) > 0;
  const isInLine = across > RIM && across < 1 - RIM;
  const canWrap =
    !isInGroup(editing, load.task.key) && load.task.children.length === 0 && capacityOf(load.task, palette) > 0;
  if (canWrap && ((isInLine && along < 0.15) || (isRoot && !isOpen)))
    return drop(load.task, { at: 'around', key }, place);
  // A conditional with a child becomes a guard, which takes more than a near miss to ask for.
  const isWilling = isOpen && (kindOf(target, palette) !== 'conditional' || along > 0.85);
  if (isRoot || (isWilling && (isInLine || along > 1))) return drop(load.task, { at: 'inside', key }, place);
  const isBefore = across < 0.5;
  const offset = (size: number): number => (isBefore ? -GAP : size + GAP) - LINE / 2;
  const line = isRight
    ? { ...place, y: place.y + offset(place.height), height: LINE }
    : { ...place, x: place.x + offset(place.width), width: LINE };
  return drop(load.task, { at: isBefore ? 'before' : 'after', key }, line);
}

function distanceTo({ x, y, width, height }: Box, point: Point): number {
  return Math.hypot(Math.max(x - point.x, 0, point.x - x - width), Math.max(y - point.y, 0, point.y - y - height));
}
