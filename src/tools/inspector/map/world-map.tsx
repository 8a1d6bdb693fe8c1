import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Moment } from '../../../debug/recording/moment';
import { printable } from '../../../runtime/common/text';
import { IconButton } from '../../ui/icon';
import { oneLine } from '../../ui/task-look';
import { useSize, type Size } from '../../ui/use-size';
import { figuresOf } from './figures';
import { PLANES, roundLength, type Placement, type Plane } from './projection';
import { useMapCamera } from './use-map-camera';

interface WorldMapProps {
  /** Left out for a tick in which the agent was not recorded. */
  moment: Moment | undefined;
  /** When it changes, the map is of another agent, and is fitted afresh. */
  subject: unknown;
  selected: string | undefined;
  onSelect: (id: string) => void;
}

const ZOOM_STEP = 1.4;
/** In pixels. */
const PAN_STEP = 40;

/** What an agent's tasks drew at one moment, from above. */
export function WorldMap({ moment, subject, selected, onSelect }: WorldMapProps): VNode {
  const viewport = useRef<HTMLDivElement>(null);
  const room = useSize(viewport);
  const [chosenPlane, setPlane] = useState<Plane | undefined>(undefined);
  const names = new Map(moment?.view.tasks.map(({ id, name }) => [id, oneLine(name)]));
  // Between a swap and the next tick, there may be drawings of tasks that have gone.
  const drawings = new Map(Array.from(moment?.drawings ?? []).filter(([id]) => names.has(id)));
  const shapes = Array.from(drawings.values()).flatMap((drawing) => drawing.shapes);
  const camera = useMapCamera(viewport, room, shapes, subject, chosenPlane);
  const figures = figuresOf(drawings, camera.plane, camera.placement, room, selected);
  const hasSelected = figures.some(({ task, shape }) => task === selected && shape.kind !== 'agent');
  const lookOf = (task: string): string =>
    task === selected
      ? 'selected'
      : hasSelected
        ? 'faint'
        : moment!.statusOf(task) === 'running'
          ? 'active'
          : 'resting';
  const problems = Array.from(drawings).filter(([, { problem }]) => problem !== undefined);

  const keys: Record<string, (() => void) | undefined> = {
    '+': () => camera.zoomBy(ZOOM_STEP),
    '=': () => camera.zoomBy(ZOOM_STEP),
    '-': () => camera.zoomBy(1 / ZOOM_STEP),
    f: camera.fit,
    arrowleft: () => camera.pan(PAN_STEP, 0),
    arrowright: () => camera.pan(-PAN_STEP, 0),
    arrowup: () => camera.pan(0, PAN_STEP),
    arrowdown: () => camera.pan(0, -PAN_STEP),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = keys[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  const onClick = ({ target }: MouseEvent): void => {
    const task = (target as Element).closest('[data-task]')?.getAttribute('data-task');
    if (typeof task === 'string') onSelect(task);
  };

  return (
    <section class="map" aria-label="Map">
      <div ref={viewport} class="map-view" role="group" aria-label="Shapes" tabIndex={0} {...{ onClick, onKeyDown }}>
        <svg>
          <Grid placement={camera.placement} room={room} />
          {figures.map(({ task, shape, path, at, label }) => (
            // As an attribute, a user's colour can be nothing but a colour. A browser ignores one that it cannot read.
            <g
              class={`shape ${lookOf(task)}`}
              data-task={task}
              data-kind={shape.kind}
              data-chosen={'isChosen' in shape ? shape.isChosen : undefined}
              {...{ color: shape.color }}
            >
              <title>{`${names.get(task)}${'text' in shape ? `: ${printable(shape.text)}` : ''} at ${shape.at.join(', ')}`}</title>
              <path class="reach" d={path} />
              <path d={path} />
              {label !== undefined && (
                <text x={at[0]} y={at[1] - 9}>
                  {label}
                </text>
              )}
            </g>
          ))}
        </svg>
        {shapes.length === 0 && <p class="empty">No shapes at this tick.</p>}
      </div>
      <div class="map-tools">
        <select
          aria-label="Axes of the map"
          value={camera.plane}
          onChange={(event) => setPlane(event.currentTarget.value as Plane)}
        >
          {Object.keys(PLANES).map((plane) => (
            <option value={plane}>{plane}</option>
          ))}
        </select>
        <IconButton icon="minus" label="Zoom the map out" shortcut="-" onClick={keys['-']!} />
        <IconButton icon="plus" label="Zoom the map in" shortcut="+" onClick={keys['+']!} />
        <IconButton icon="fit" label="Fit the map" shortcut="F" onClick={camera.fit} />
      </div>
      {problems.length > 0 && (
        <ul class="map-problems" aria-label="Missing shapes">
          {problems.map(([id, { problem }]) => (
            <li>
              <button type="button" class="link" onClick={() => onSelect(id)}>
                {names.get(id)}
              </button>{' '}
              {printable(problem!)}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** Lines at round coordinates, and a scale bar as long as one square. */
function Grid({ placement: { scale, offset }, room }: { placement: Placement; room: Size }): VNode {
  const units = roundLength(scale);
  const step = units * scale;
  const lines = (length: number, origin: number): number[] =>
    Array.from({ length: Math.ceil(length / step) + 1 }, (_, index) => (origin % step) + index * step);
  const upright = lines(room.width, offset[0]).map((x) => `M${x},0V${room.height}`);
  const level = lines(room.height, offset[1]).map((y) => `M0,${y}H${room.width}`);
  return (
    <>
      <path class="map-grid" d={upright.join('') + level.join('')} />
      <g class="map-scale" transform={`translate(12 ${room.height - 10})`}>
        <path d={`M0,-4V0H${step}V-4`} />
        <text x={step + 6}>{units === 1 ? '1 unit' : `${units} units`}</text>
      </g>
    </>
  );
}
