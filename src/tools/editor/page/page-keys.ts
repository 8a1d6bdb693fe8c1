import type { Direction } from '../../ui/graph/geometry';
import { TURNED } from '../../ui/graph/navigation';
import { COMMANDS } from '../canvas/commands';
import type { Editing } from '../canvas/editing';
import { chordOf, isTyping } from '../canvas/keys';

type Actions = Readonly<Record<string, (() => void) | undefined>>;

interface KeyScopes {
  /** These work in a text field too. */
  always: Actions;
  /** These work in edit mode, outside text fields. */
  page: Actions;
  /** Nothing while simulating. */
  editing: Editing | undefined;
  direction: Direction;
}

export function handleKey(event: KeyboardEvent, { always, page, editing, direction }: KeyScopes): void {
  const target = event.target as Element;
  const chord = chordOf(event, direction === 'down' ? TURNED[event.key] : undefined);
  let action = always[chord];
  if (!action && editing && !isTyping(event) && !target.closest('dialog')) {
    const isOwn = !chord.startsWith('Ctrl+') && target.matches('select, input');
    if (!isOwn) action = page[chord];
    // A stray key in a panel must not edit the tree.
    const isOnTree =
      target.closest('.editor-side, .palette, .game-panel') === null &&
      !(chord === 'Enter' && target.closest('button, summary'));
    const command = isOnTree && COMMANDS.flat().find(({ keys, isKeyTaken }) => !isKeyTaken && keys.includes(chord));
    if (command && !(chord === 'Ctrl+C' && hasTextSelected(target))) {
      // Even if it does not apply: Alt+Left would leave the page, and Ctrl+D bookmark it.
      event.preventDefault();
      action = command.bind(editing);
    }
  }
  if (!action) return;
  event.preventDefault();
  action();
}

function hasTextSelected(target: Element): boolean {
  return !target.matches('.viewport') && Boolean(getSelection()?.toString());
}
