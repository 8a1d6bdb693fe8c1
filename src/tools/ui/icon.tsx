import type { VNode } from 'preact';

const RING = 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z';
const PLAY = 'M5 3.2v9.6L12.6 8z';

/** On a 16 by 16 grid: the path that is stroked, then any that is filled too. */
const SHAPES = {
  running: ['', PLAY],
  success: ['M3 8.5l3.3 3.3L13 4.7'],
  failure: ['M4 4l8 8M12 4l-8 8'],
  aborted: ['', 'M9.3 2L4.3 8.8h3.2L6.7 14l5-6.8H8.5z'],
  watched: ['M1.5 8Q8 0 14.5 8Q8 16 1.5 8z', 'M8 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2z'],
  warning: ['M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1'],
  breakpoint: ['', 'M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8z'],
  sequence: ['M2.5 8h11M9.5 4l4 4-4 4'],
  selector: ['M5 5.5a3 3 0 1 1 4.4 2.65Q8 8.9 8 10.3M8 13.3v.1'],
  parallel: ['M2.5 5h11M11 2.5L13.5 5 11 7.5M2.5 11h11M11 8.5l2.5 2.5-2.5 2.5'],
  composite: ['M2 8h5M14 3.5H7v9h7M7 8h7'],
  decorator: ['M6 2.5H3v11h3M10 2.5h3v11h-3'],
  guard: ['M8 2l5 1.8V8q0 4-5 6-5-2-5-6V3.8z'],
  conditional: ['M8 2l6 6-6 6-6-6z'],
  action: [RING, 'M8 6.7a1.3 1.3 0 1 0 0 2.6 1.3 1.3 0 0 0 0-2.6z'],
  subtree: ['M2.5 5.5h8v8h-8zM5.5 2.5h8v8'],
  play: ['', PLAY],
  pause: ['', 'M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z'],
  step: ['M12 3.5v9', 'M4 4v8l5.5-4z'],
  back: ['M4 3.5v9', 'M12 4v8L6.5 8z'],
  previous: ['M10 3.5L5.5 8l4.5 4.5'],
  next: ['M6 3.5L10.5 8 6 12.5'],
  plus: ['M3.5 8h9M8 3.5v9'],
  minus: ['M3.5 8h9'],
  fit: ['M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10'],
  turn: ['M8 2.5V8M3 13.5V8h10v5.5M8 8v5.5'],
  fold: ['M5 2.5l3 3 3-3M5 13.5l3-3 3 3M3 8h10'],
  unfold: ['M5 5l3-3 3 3M5 11l3 3 3-3M3 8h10'],
  follow: ['M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM8 1.5V5M8 11v3.5M1.5 8H5M11 8h3.5'],
  search: ['M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5l3 3'],
  profile: ['M3.5 13.5v-4M8 13.5v-11M12.5 13.5v-7'],
  save: ['M8 2.5V10M5 7.3l3 3 3-3M3 13.5h10'],
  theme: [RING, 'M8 2a6 6 0 0 1 0 12z'],
  event: ['M2 4h12v8.5H2zM2.5 4.5L8 9l5.5-4.5'],
  undo: ['M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6'],
  redo: ['M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h4'],
  keys: ['M1.5 4h13v8.5h-13zM4.3 6.7v.1M6.8 6.7v.1M9.3 6.7v.1M11.8 6.7v.1M5 10h6'],
  file: ['M3.5 2h6l3 3v9h-9zM9 2v3.5h3.5'],
  folder: ['M2 3.5h4L7.5 5H14v7.5H2z'],
  edit: ['M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8z'],
  more: ['', 'M3.5 7.6v.8M8 7.6v.8M12.5 7.6v.8'],
  map: ['M2 4l4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5'],
  swap: ['M3 5.5h10L10.5 3M13 10.5H3L5.5 13'],
} satisfies Record<string, [string, string?]>;

export type IconName = keyof typeof SHAPES;

export function Icon({ name }: { name: IconName }): VNode {
  const [stroked, filled] = SHAPES[name];
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      {stroked && <path d={stroked} />}
      {filled && <path d={filled} fill="currentColor" />}
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
  /** Such a button keeps the focus, which a `disabled` one would drop into the page. */
  isOff?: boolean;
  isPressed?: boolean;
  showsLabel?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, shortcut, isOff, isPressed, showsLabel, onClick }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class={showsLabel ? 'button' : 'button bare'}
      aria-label={label}
      aria-disabled={isOff}
      aria-pressed={isPressed}
      aria-keyshortcuts={shortcut}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={isOff ? undefined : onClick}
    >
      <Icon name={icon} />
      {showsLabel && <span>{label}</span>}
    </button>
  );
}
