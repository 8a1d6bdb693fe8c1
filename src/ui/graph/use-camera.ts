import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useSize } from '../use-size';
import { Camera } from './camera';
import type { Box, Layout, PlacedTask } from './layout';

interface Shot {
  layout: Layout;
  /** When it changes, the picture is another one, and is framed afresh. */
  subject: string;
  /** The index of the selected task, or -1. */
  selected: number;
  /** The index of the task that is at work, which a tree too large to show whole is framed around. */
  active: number;
  /** The task that stays put when the layout changes, which is the one that was just folded. */
  anchor: RefObject<number | undefined>;
}

/** A camera that frames a new tree, keeps the selection in view, and otherwise stays where the user put it. */
export function useCamera(
  viewport: RefObject<HTMLElement | null>,
  scene: RefObject<HTMLElement | null>,
  { layout, subject, selected, active, anchor }: Shot,
): [camera: RefObject<Camera | null>, region: Box] {
  const [region, setRegion] = useState<Box>({ x: 0, y: 0, width: 0, height: 0 });
  const camera = useRef<Camera | null>(null);
  const size = useSize(viewport);
  const previous = useRef({ layout, subject, selected });
  useLayoutEffect(() => {
    camera.current ??= new Camera(viewport.current!, scene.current!, setRegion);
    camera.current.room = size;
    camera.current.updateRegion();
    const before = previous.current;
    previous.current = { layout, subject, selected };
    const [from, to] = [before.layout, layout].map(({ tasks }) => tasks.get(anchor.current ?? -1));
    anchor.current = undefined;
    const focus = layout.tasks.get(selected);
    const start = layout.tasks.get(active) ?? firstLeafOf(layout);
    if (!start || size.width === 0) return;
    const isOnlySelecting = before.layout === layout && before.selected !== selected;
    if (from && to) camera.current.follow(from, to);
    else if (subject !== before.subject || (camera.current.isFramed && !isOnlySelecting)) {
      camera.current.frame(layout.bounds, focus ?? start);
    } else if (focus && before.selected !== selected) camera.current.reveal(focus);
  }, [layout, subject, selected, size]);
  return [camera, region];
}

function firstLeafOf({ tasks }: Layout): PlacedTask | undefined {
  let index = 0;
  while (tasks.get(index + 1)?.depth === index + 1) index++;
  return tasks.get(index);
}
