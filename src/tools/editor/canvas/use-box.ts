import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { GraphHandle } from '../../ui/graph/graph';
import { overlap, type Box } from '../../ui/graph/geometry';
import { tasksOf } from '../document/tree-document';
import { inScene } from './drop-target';
import type { Editing } from './editing';
import { SLACK, swallowClick } from './use-drag';

/** A box that is being drawn, in the layout's coordinates, with the keys that letting go would select. */
export interface SelectionBox {
  readonly box: Box;
  readonly keys: readonly string[];
}

/** The box in progress, and the function that a press calls to start one. With Ctrl, it adds to the selection. */
export function useBox(
  editing: Editing,
  graph: RefObject<GraphHandle | null>,
): [drawn: SelectionBox | undefined, press: (event: PointerEvent) => void] {
  const [drawn, setDrawn] = useState<SelectionBox | undefined>(undefined);
  const listening = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => listening.current?.abort(), []);
  const latest = useRef(editing);
  latest.current = editing;

  const press = (down: PointerEvent): void => {
    listening.current?.abort();
    const { signal } = (listening.current = new AbortController());
    const start = inScene(graph.current!, down);
    const kept = down.ctrlKey || down.metaKey ? editing.selection : [];
    let now: SelectionBox | undefined;
    let isCancelled = false;
    const onMove = (event: PointerEvent): void => {
      // On a Mac, Ctrl and a press open the menu, and the release may never arrive.
      if (event.buttons === 0) return onEnd(event);
      if (isCancelled || (!now && Math.hypot(event.x - down.x, event.y - down.y) < SLACK)) return;
      const { x, y } = inScene(graph.current!, event);
      const [width, height] = [Math.abs(x - start.x), Math.abs(y - start.y)];
      const box = { x: Math.min(x, start.x), y: Math.min(y, start.y), width, height };
      const tasks = tasksOf(latest.current.document);
      const touched = Array.from(graph.current!.layout.tasks.values()).filter((place) => overlap(place, box));
      now = { box, keys: [...kept, ...touched.map(({ index }) => tasks[index].key)] };
      setDrawn(now);
    };
    const onEnd = ({ type }: PointerEvent): void => {
      listening.current!.abort();
      if (!now) return;
      setDrawn(undefined);
      swallowClick();
      graph.current!.viewport.focus({ preventScroll: true });
      if (type === 'pointerup' && !isCancelled) latest.current.select(now.keys);
    };
    // No key may edit the tree under the box.
    const onKey = (event: KeyboardEvent): void => {
      if (!now) return;
      event.stopPropagation();
      isCancelled ||= event.key === 'Escape';
      if (isCancelled) setDrawn(undefined);
    };
    addEventListener('pointermove', onMove, { signal });
    addEventListener('pointerup', onEnd, { signal });
    addEventListener('pointercancel', onEnd, { signal });
    addEventListener('keydown', onKey, { signal, capture: true });
  };
  return [drawn, press];
}
