import type { ComponentChild, RefObject, VNode } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { abortRangeOf } from '../../../debug/view/abort-range';
import { pathTo, type TreeView } from '../../../debug/view/tree-view';
import { IconButton } from '../icon';
import type { Camera } from './camera';
import type { Decoration } from './decoration';
import { FindTask, Legend } from './graph-tools';
import { overlap, type Direction } from './geometry';
import { layOut, type Layout } from './layout';
import { moveFor } from './navigation';
import { addressesOf } from './numbering';
import { TaskNode } from './task-node';
import { arrowsOf, type Arrow } from './transitions';
import { useCamera } from './use-camera';

/** What an editor needs to tell where the pointer is. */
export interface GraphHandle {
  readonly layout: Layout;
  readonly direction: Direction;
  readonly camera: Camera;
  readonly viewport: HTMLElement;
}

export interface GraphProps {
  view: TreeView;
  /** By task index. */
  decorations?: readonly Decoration[];
  /** A task's id. What it can abort is highlighted, and the folds that hide it are opened. */
  selected: string | undefined;
  /** In an editor, the ids of all the selected tasks. */
  selection?: ReadonlySet<string>;
  /** The ids of the tasks whose children are hidden. */
  folded: ReadonlySet<string>;
  onSelect: (id: string | undefined) => void;
  onFold: (folded: ReadonlySet<string>) => void;
  /** Makes it an editor's graph, where a press on a task does not pan. It is kept up to date. */
  handle?: RefObject<GraphHandle | null>;
  /** When it changes, this is another tree, and is framed afresh. The default is the view's name. */
  subject?: string;
  /** Drawn over the tasks, in the layout's coordinates. */
  overlay?: ComponentChild;
}

/** Of a larger tree, only the tasks in sight have elements. */
const MOST_UNCULLED = 120;
const ZOOM_STEP = 1.3;
const ZOOMS: Record<string, number> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP };
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [80, 0],
  ArrowRight: [-80, 0],
  ArrowUp: [0, 80],
  ArrowDown: [0, -80],
};

/** A tree to pan, zoom, fold and select in. Keys that it has no use for bubble up with their default intact. */
export function Graph(props: GraphProps): VNode {
  const { view, decorations = [], selected: selectedId, folded, onSelect, onFold, handle, overlay } = props;
  const { tasks } = view;
  const [direction, setDirection] = useState<Direction>('right');
  const idPrefix = useId();
  const [isFollowing, setFollowing] = useState(false);
  const [refolds, setRefolds] = useState(0);
  const hasCosts = decorations.some(({ cost }) => cost);
  const layout = useMemo(() => layOut(view, folded, direction, hasCosts), [view, folded, direction, hasCosts]);
  const addresses = useMemo(() => (handle ? undefined : addressesOf(view)), [view]);
  const places = useMemo(() => Array.from(layout.tasks.values()), [layout]);
  const edges = useMemo(() => places.map(({ edge }) => edge).join(''), [places]);
  const arrows = useMemo(() => arrowsOf(view, layout.tasks, direction), [layout]);
  const index = useMemo(() => tasks.findIndex(({ id }) => id === selectedId), [view, selectedId]);
  const selected = layout.tasks.has(index) ? index : -1;
  const range = useMemo(() => {
    const { self = [], lowerPriority = [] } = index < 0 ? {} : abortRangeOf(view, index);
    return { self: new Set(self), lowerPriority: new Set(lowerPriority) };
  }, [view, index]);
  const viewport = useRef<HTMLDivElement>(null);
  const scene = useRef<HTMLDivElement>(null);
  const anchor = useRef<number | undefined>(undefined);
  const subject = `${direction} ${refolds} ${props.subject ?? view.name}`;
  const isRunning = (task: number): boolean => decorations[task]?.outcome === 'running';
  const running = places.filter((place) => isRunning(place.index));
  const hasOutcomes = decorations.some(({ outcome }) => outcome);
  const active = running.at(-1);
  const leftBy = (state: number): number | undefined => {
    const machine = decorations[tasks[state].parent];
    return machine?.takenFrom === state ? machine.taken : undefined;
  };
  const [camera, region] = useCamera(viewport, scene, {
    layout,
    subject,
    selected,
    active: active?.index ?? -1,
    anchor,
    edited: handle && view,
  });
  useLayoutEffect(() => {
    if (handle) handle.current = { layout, direction, camera: camera.current!, viewport: viewport.current! };
  }, [layout]);
  const drawn = useMemo(
    () =>
      places.filter((place) => places.length <= MOST_UNCULLED || place.index === selected || overlap(place, region)),
    [places, region, selected],
  );

  useLayoutEffect(() => {
    if (isFollowing && active) camera.current!.reveal(active);
  }, [isFollowing, active]);

  useLayoutEffect(() => {
    if (index === selected) return;
    const above = new Set(pathTo(view, tasks[index].parent).map((task) => tasks[task].id));
    onFold(new Set(Array.from(folded).filter((id) => !above.has(id))));
  }, [index, selected]);

  const toggle = (task: number): void => {
    const next = new Set(folded);
    if (!next.delete(tasks[task].id)) next.add(tasks[task].id);
    if (pathTo(view, index).includes(task)) onSelect(tasks[task].id);
    anchor.current = task;
    onFold(next);
  };
  const refold = (): void => {
    const kept = new Set([0, ...pathTo(view, tasks[index]?.parent ?? -1)]);
    const idle = tasks.filter(({ children }, task) => children.length > 0 && !kept.has(task) && !isRunning(task));
    onFold(new Set(folded.size > 0 ? [] : idle.map(({ id }) => id)));
    setRefolds(refolds + 1);
  };
  const onClick = (event: MouseEvent): void => {
    const target = event.target as Element;
    const task = Number(target.closest<HTMLElement>('[data-index]')?.dataset.index ?? -1);
    if (target.closest('[data-fold]')) toggle(task);
    else if (target.closest('[data-port]')) onSelect(tasks[task].id);
    else if (event.detail === 2 && tasks[task]?.children.length > 0) toggle(task);
    else onSelect(tasks[task]?.id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const move = moveFor(key, selected, view, layout, direction);
    if (event.shiftKey && key in PANS) camera.current!.pan(...PANS[key]);
    else if (key in ZOOMS) camera.current!.zoomBy(ZOOMS[key]);
    else if (key === 'f') camera.current!.fit(layout.bounds);
    else if (key === 'Escape') onSelect(undefined);
    else if (!move) return;
    else if ('toggle' in move) toggle(move.toggle);
    else onSelect(tasks[move.select].id);
    event.preventDefault();
  };

  return (
    <section class="graph" data-direction={direction}>
      <div class="graph-tools">
        <FindTask view={view} selected={index} onSelect={onSelect} />
        {hasOutcomes && (
          <IconButton
            icon="follow"
            label="Follow the running task"
            isPressed={isFollowing}
            onClick={() => setFollowing(!isFollowing)}
          />
        )}
        <IconButton
          icon={folded.size > 0 ? 'unfold' : 'fold'}
          label={folded.size > 0 ? 'Unfold all' : handle ? 'Fold other branches' : 'Fold idle branches'}
          onClick={refold}
        />
        <IconButton
          icon={direction === 'right' ? 'turn' : 'composite'}
          label={direction === 'right' ? 'Lay out downwards' : 'Lay out to the right'}
          onClick={() => setDirection(direction === 'right' ? 'down' : 'right')}
        />
        <IconButton icon="minus" label="Zoom out" shortcut="-" onClick={() => camera.current!.zoomBy(ZOOMS['-'])} />
        <IconButton icon="plus" label="Zoom in" shortcut="+" onClick={() => camera.current!.zoomBy(ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit" shortcut="F" onClick={() => camera.current!.fit(layout.bounds)} />
      </div>
      <div
        ref={viewport}
        class="viewport"
        role="tree"
        tabIndex={0}
        aria-label={`Tasks of ${view.name}`}
        aria-multiselectable={props.selection && true}
        aria-orientation={direction === 'right' ? 'vertical' : 'horizontal'}
        aria-activedescendant={selected < 0 ? undefined : `${idPrefix}-${selected}`}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <div ref={scene} class="scene">
          <svg class="edges" aria-hidden="true">
            <path d={edges} />
            <path class="running" d={running.map(({ edge }) => edge).join('')} />
            <Arrows class="transition" arrows={arrows} />
            <Arrows
              class="transition selected"
              arrows={arrows.filter(({ from, to }) => from === selected || to === selected)}
            />
            <Arrows class="transition taken" arrows={arrows.filter(({ from, place }) => leftBy(from) === place)} />
          </svg>
          {drawn.map((place) => (
            <TaskNode
              key={tasks[place.index].id}
              {...decorations[place.index]}
              idPrefix={idPrefix}
              view={view}
              place={place}
              number={addresses?.[place.index].at(-1) ?? place.index + 1}
              isSelected={props.selection?.has(tasks[place.index].id) ?? place.index === selected}
              isFolded={folded.has(tasks[place.index].id)}
              leftBy={leftBy(place.index)}
              range={
                range.self.has(place.index)
                  ? 'self'
                  : range.lowerPriority.has(place.index)
                    ? 'lowerPriority'
                    : undefined
              }
            />
          ))}
          {overlay}
        </div>
      </div>
      <Legend
        self={range.self.size}
        lowerPriority={range.lowerPriority.size}
        hasOutcomes={hasOutcomes}
        hasWatches={hasOutcomes || tasks.some(({ abort }) => abort !== 'none')}
      />
    </section>
  );
}

function Arrows({ arrows, class: look }: { arrows: readonly Arrow[]; class: string }): VNode | null {
  if (arrows.length === 0) return null;
  return (
    <g class={look}>
      <path d={arrows.map(({ line }) => line).join('')} />
      <path class="head" d={arrows.map(({ head }) => head).join('')} />
    </g>
  );
}
