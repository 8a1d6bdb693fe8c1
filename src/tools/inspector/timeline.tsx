import type { VNode } from 'preact';
import type { Recording } from '../../debug/recording/recording';
import { IconButton } from '../ui/icon';
import type { Mark } from './marks';

interface TimelineProps {
  recording: Recording;
  marks: readonly Mark[];
  tick: number;
  /** The seconds on the tree's clock. */
  time: number | undefined;
  onSeek: (tick: number) => void;
  onMark: (mark: Mark) => void;
}

/** The track's width in its own units. Marks that fall on one unit are drawn once. */
const UNITS = 500;

export function Timeline({
  recording: { firstTick, lastTick },
  marks,
  tick,
  time,
  onSeek,
  onMark,
}: TimelineProps): VNode {
  const pathOf = (type: Mark['type'], top: number, height: number): string => {
    const units = new Set<number>();
    for (const mark of marks) {
      if (mark.type === type)
        units.add(Math.round(Math.min((mark.tick - firstTick) / (lastTick - firstTick || 1), 1) * UNITS));
    }
    return Array.from(units)
      .map((unit) => `M${unit} ${top}v${height}`)
      .join('');
  };
  const aborts = marks.filter((mark) => mark.type === 'abort' && mark.tick <= lastTick);
  const previous = aborts.filter((mark) => mark.tick < tick).at(-1);
  const next = aborts.find((mark) => mark.tick > tick);
  return (
    <div class="timeline" role="group" aria-label="Timeline">
      <IconButton icon="previous" label="Previous abort" isOff={!previous} onClick={() => onMark(previous!)} />
      <IconButton icon="next" label="Next abort" isOff={!next} onClick={() => onMark(next!)} />
      <div class="track">
        <svg viewBox={`0 0 ${UNITS} 26`} preserveAspectRatio="none" aria-hidden="true">
          <path class="load" d={pathOf('load', 0, 26)} />
          <path class="stateChange" d={pathOf('stateChange', 9, 11)} />
          <path class="event" d={pathOf('event', 17, 6)} />
          <path class="abort" d={pathOf('abort', 3, 12)} />
          <path class="error" d={pathOf('error', 0, 26)} />
        </svg>
        <input
          type="range"
          aria-label="Tick"
          aria-valuetext={`Tick ${tick} of ${lastTick}`}
          min={firstTick}
          max={lastTick}
          value={tick}
          // Pausing at the first touch keeps the track from moving under the pointer.
          onPointerDown={() => onSeek(tick)}
          onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="clock" title={time === undefined ? 'This agent was not being recorded at this tick.' : undefined}>
        <b>{time === undefined ? 'No history' : `${time.toFixed(2)} s`}</b> tick {tick}
      </span>
    </div>
  );
}
