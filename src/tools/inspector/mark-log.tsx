import type { VNode } from 'preact';
import type { TreeView } from '../../debug/view/tree-view';
import { Icon } from '../ui/icon';
import { describeMark, type Mark } from './marks';

interface MarkLogProps {
  marks: readonly Mark[];
  view: TreeView;
  /** The tick that is being looked at, if that is a past one. */
  tick: number | undefined;
  onMark: (mark: Mark) => void;
}

const MOST_ROWS = 40;
const ICONS = {
  abort: 'aborted',
  event: 'event',
  error: 'warning',
  sync: 'swap',
  stateChange: 'sequence',
  load: 'undo',
} as const;

/** The latest marks, or those around a past tick, newest first. */
export function MarkLog({ marks, view, tick, onMark }: MarkLogProps): VNode {
  const later = tick === undefined ? -1 : marks.findIndex((mark) => mark.tick > tick);
  const end = later < 0 ? marks.length : Math.min(later + 3, marks.length);
  const rows = marks.slice(Math.max(end - MOST_ROWS, 0), end).reverse();
  return (
    <ol class="log" aria-label="Aborts, transitions, events and errors">
      {rows.map((mark) => (
        <li key={mark}>
          <button type="button" class={mark.type} aria-current={mark.tick === tick} onClick={() => onMark(mark)}>
            <Icon name={ICONS[mark.type]} />
            <span>{describeMark(mark, view)}</span>
            <small>{mark.time.toFixed(2)} s</small>
          </button>
        </li>
      ))}
    </ol>
  );
}
