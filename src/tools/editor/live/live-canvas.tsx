import type { VNode } from 'preact';
import { Canvas, type CanvasProps } from '../canvas/canvas';
import { tasksOf } from '../document/tree-document';
import type { Attachment } from './attachment';
import { liveDecorations } from './decorations';
import type { Place } from './live-file';
import { useLive } from './use-live';

/** The canvas, with the chosen agent on it while a game is attached. */
export function LiveCanvas({
  attachment,
  place,
  ...props
}: CanvasProps & { attachment: Attachment; place: Place }): VNode {
  const live = useLive(attachment);
  const scene = live?.sceneAt(place);
  return <Canvas {...props} inGame={scene && liveDecorations(live!, scene, tasksOf(props.editing.document))} />;
}
