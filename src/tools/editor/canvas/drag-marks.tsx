import type { VNode } from 'preact';
import type { GraphHandle } from '../../ui/graph/graph';
import type { Box } from '../../ui/graph/geometry';
import { oneLine } from '../../ui/task-look';
import { nameOf } from '../document/task-facts';
import { inScene } from './drop-target';
import type { Drag } from './use-drag';

export function styleOf({ x, y, width, height }: Box): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

interface DragMarksProps {
  drag: Drag;
  graph: GraphHandle;
  /** The index of the task that the drag started on, or -1. */
  from: number;
}

/** In the scene: where the load came from, and where it would go. */
export function DragMarks({ drag: { load, pointer, drop }, graph, from }: DragMarksProps): VNode {
  const origin = graph.layout.tasks.get(from);
  const wire = (box: Box): string => {
    const end = inScene(graph, pointer);
    const isRight = graph.direction === 'right';
    const [x, y] = [box.x + box.width / (isRight ? 1 : 2), box.y + box.height / (isRight ? 2 : 1)];
    return `M${x} ${y}Q${isRight ? `${x + 50} ${y}` : `${x} ${y + 50}`} ${end.x} ${end.y}`;
  };
  return (
    <>
      {origin && load.what === 'task' && <div class="drag-origin" style={styleOf(origin)} />}
      {origin && load.what === 'port' && (
        <svg class="edges wire" aria-hidden="true">
          <path d={wire(origin)} />
        </svg>
      )}
      {drop?.mark && (
        <div class="drop-mark" data-at={drop.spot.at} data-refused={drop.isRefused} style={styleOf(drop.mark)} />
      )}
    </>
  );
}

/** Beside the pointer: what letting go would do, in words. */
export function DragLabel({ drag: { load, pointer, drop } }: { drag: Drag }): VNode {
  return (
    <p
      class="drag-label"
      data-refused={drop?.isRefused}
      style={{ translate: `${pointer.x + 14}px ${pointer.y + 18}px` }}
    >
      {drop?.text ?? oneLine(nameOf(load.task))}
    </p>
  );
}
