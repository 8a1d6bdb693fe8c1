import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { pathTo, type TreeView } from '../../../debug/view/tree-view';
import { useSize } from '../use-size';
import { Camera } from './camera';
import type { Box } from './geometry';
import type { Layout, PlacedTask } from './layout';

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
  /** The view, if it is being edited. Its tasks then keep their ids, and can be dragged. */
  edited: TreeView | undefined;
}

/** A camera that frames a new tree, keeps the selection in view, and otherwise stays where the user put it. */
export function useCamera(
  viewport: RefObject<HTMLElement | null>,
  scene: RefObject<HTMLElement | null>,
  { layout, subject, selected, active, anchor, edited }: Shot,
): [camera: RefObject<Camera | null>, region: Box] {
  const [region, setRegion] = useState<Box>({ x: 0, y: 0, width: 0, height: 0 });
  const camera = useRef<Camera | null>(null);
  const size = useSize(viewport);
  const previous = useRef({ layout, subject, selected, edited });
  // A page often opens before the game's first tick, so a picture is framed once more when a task first runs in it.
  const ranIn = useRef<string | undefined>(undefined);
  if (active >= 0) ranIn.current = subject;
  const hasRun = ranIn.current === subject;
  useLayoutEffect(() => {
    if (!camera.current) {
      camera.current = new Camera(viewport.current!, scene.current!, setRegion);
      if (edited) camera.current.ignorePressesOn('[data-index]');
    }
    camera.current.room = size;
    camera.current.updateRegion();
    const before = previous.current;
    previous.current = { layout, subject, selected, edited };
    const [from, to] = [before.layout, layout].map(({ tasks }) => tasks.get(anchor.current ?? -1));
    anchor.current = undefined;
    const focus = layout.tasks.get(selected);
    const start = layout.tasks.get(active) ?? firstLeafOf(layout);
    if (!start || size.width === 0) return;
    const isOnlySelecting = before.layout === layout && before.selected !== selected;
    const isEdit = edited && before.edited && edited !== before.edited && subject === before.subject;
    if (from && to) camera.current.follow(from, to);
    else if (isEdit && !(camera.current.isFramed && camera.current.isLegibleWhole(layout.bounds))) {
      // An edit shifts the whole layout. The nearest task above the selection that was there before holds still.
      const oldIndexes = new Map(before.edited!.tasks.map(({ id }, index) => [id, index]));
      const oldPlace = (index: number): Box | undefined =>
        before.layout.tasks.get(oldIndexes.get(edited.tasks[index].id) ?? -1);
      const still = pathTo(edited, selected).slice(0, -1).reverse().find(oldPlace);
      if (still !== undefined) camera.current.follow(oldPlace(still)!, layout.tasks.get(still)!);
      if (focus) camera.current.panTo(focus);
    } else if (subject !== before.subject || (camera.current.isFramed && !isOnlySelecting)) {
      camera.current.frame(layout.bounds, focus ?? start, !focus && active >= 0 ? layout.tasks.get(0) : undefined);
    } else if (focus && before.selected !== selected) camera.current.reveal(focus);
  }, [layout, subject, selected, size, hasRun]);
  return [camera, region];
}

function firstLeafOf({ tasks }: Layout): PlacedTask | undefined {
  let index = 0;
  while (tasks.get(index + 1)?.depth === index + 1) index++;
  return tasks.get(index);
}
