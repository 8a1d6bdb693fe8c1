import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Shape } from '../../../debug/recording/gizmos/drawing';
import type { Size } from '../../ui/use-size';
import { boundsOf, fit, guessPlane, type Bounds, type Placement, type Plane } from './projection';

export interface MapCamera {
  readonly plane: Plane;
  readonly placement: Placement;
  zoomBy(factor: number): void;
  /** By pixels. */
  pan(x: number, y: number): void;
  fit(): void;
}

const NOWHERE: Bounds = { low: [0, 0, 0], high: [0, 0, 0] };

/**
 * Until the user moves it, the camera widens to hold all that it has shown, so that the world stands still while the
 * timeline moves. It begins afresh for another `subject`.
 */
export function useMapCamera(
  viewport: RefObject<HTMLElement | null>,
  room: Size,
  shapes: readonly Shape[],
  subject: unknown,
  chosenPlane: Plane | undefined,
): MapCamera {
  const [behavior] = useState(() => zoom<HTMLElement, unknown>().scaleExtent([1e-3, 1e5]).clickDistance(4));
  /** What the user has done, on top of the fit. */
  const [moved, setMoved] = useState({ by: zoomIdentity, isByUser: false });
  const seen = useRef<{ subject: unknown; bounds?: Bounds; places?: Bounds; plane?: Plane }>({ subject });
  if (seen.current.subject !== subject) seen.current = { subject };
  const known = seen.current;
  if ((!moved.isByUser || !known.bounds) && shapes.length > 0) {
    known.bounds = boundsOf(shapes, known.bounds, true);
    known.places = boundsOf(shapes, known.places, false);
    known.plane = guessPlane(shapes, known.places!);
  }
  const surface = (): ReturnType<typeof select<HTMLElement, unknown>> => select(viewport.current!);
  const refit = (): void => {
    seen.current.bounds = undefined;
    behavior.transform(surface(), zoomIdentity);
  };
  useLayoutEffect(() => {
    behavior.on('zoom', ({ transform }: D3ZoomEvent<HTMLElement, unknown>) =>
      setMoved({ by: transform, isByUser: transform !== zoomIdentity }),
    );
    surface().call(behavior).on('dblclick.zoom', null);
  }, []);
  useLayoutEffect(refit, [subject, chosenPlane]);

  const plane = chosenPlane ?? known.plane ?? 'x → y ↓';
  const { scale, offset } = fit(known.bounds ?? NOWHERE, plane, room);
  const { by } = moved;
  return {
    plane,
    placement: { scale: scale * by.k, offset: by.apply([offset[0], offset[1]]) },
    zoomBy: (factor) => behavior.scaleBy(surface(), factor),
    pan: (x, y) => behavior.translateBy(surface(), x / by.k, y / by.k),
    fit: refit,
  };
}
