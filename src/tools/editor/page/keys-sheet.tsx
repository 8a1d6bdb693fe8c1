import type { VNode } from 'preact';
import { IconButton } from '../../ui/icon';
import { COMMANDS } from '../canvas/commands';
import { showChord } from '../canvas/keys';
import { LIVE_KEYS } from '../live/live-keys';

type Row = readonly [what: string, keys: string];

const [BUILDING, ...OTHERS] = COMMANDS.map((group) =>
  group.map(({ label, keys }): Row => [label.replace('…', ''), keys[0]]),
);

const SECTIONS: Readonly<Record<string, readonly Row[]>> = {
  Build: [...BUILDING, ['Menu of the task', 'Shift+F10'], ['Search the palette', '/']],
  Arrange: OTHERS.flat(),
  'Get around': [
    ['Select a task', '↑ ↓ ← →'],
    ['Select one more, or one less', 'Ctrl+click'],
    ['Select up to a sibling', 'Shift+click'],
    ['Select by a box', 'Shift+drag'],
    ['Select a neighbour too', 'Ctrl+Shift+↑ ↓'],
    ['Select all siblings', 'Ctrl+A'],
    ['Select none', 'Escape'],
    ['Leave the subtree', 'B'],
    ['Pan', 'Shift+arrows'],
    ['Zoom', '+ -'],
    ['Fit', 'F'],
    ['Undo', 'Ctrl+Z'],
    ['Redo', 'Ctrl+Shift+Z'],
    ['Save', 'Ctrl+S'],
    ['Simulate, or edit again', 'Ctrl+Enter'],
    ['This sheet', '?'],
  ],
  'An attached game': [
    ['Pause, or resume', LIVE_KEYS.pause],
    ['Step', LIVE_KEYS.step],
    ['Pause when the task starts', LIVE_KEYS.breakpoint],
  ],
};

export function KeysSheet({ onClose }: { onClose: () => void }): VNode {
  return (
    <div class="keys-sheet">
      <header>
        <h2>Keys</h2>
        <IconButton icon="failure" label="Close" onClick={onClose} />
      </header>
      {Object.entries(SECTIONS).map(([title, rows]) => (
        <section>
          <h3>{title}</h3>
          {rows.map(([what, keys]) => (
            <p>
              {what} <kbd>{showChord(keys)}</kbd>
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}
