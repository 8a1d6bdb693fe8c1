import type { VNode } from 'preact';
import { useContext, useId, useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import { refusalOf } from '../../document/refusal';
import { HintId } from './hint';

interface TextBoxProps {
  /** The slot's. */
  id: string;
  label: string;
  /** What the document has. */
  text: string;
  /** Takes each keystroke's text, or throws a `Refusal`. */
  onText: (text: string) => void;
  placeholder?: string;
  suggestions?: readonly string[];
  isLong?: boolean;
  isCode?: boolean;
  isRequired?: boolean;
  isReadOnly?: boolean;
  takesFocus?: boolean;
  onEnter?: () => void;
}

interface Draft {
  readonly typed: string;
  /** The document's text before the first keystroke. */
  readonly origin: string;
  /** The document's text in the render after the keystroke. After an undo there is another, and the draft is void. */
  basis?: string;
  readonly problem: string | undefined;
}

// Outside the components, so that refused text is still there when its task is selected again.
const drafts = new Map<string, Draft>();

export function TextBox(props: TextBoxProps): VNode {
  const { id, label, text, onText, suggestions, isLong, takesFocus, onEnter } = props;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const own = useId();
  const hintId = useContext(HintId);
  const box = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!takesFocus) return;
    box.current!.focus();
    box.current!.select();
  }, [takesFocus]);
  const last = drafts.get(id);
  if (last && (last.basis ??= text) !== text) drafts.delete(id);
  const draft = drafts.get(id);

  const forget = (): void => {
    if (drafts.delete(id)) redraw(undefined);
  };
  const shared = {
    ref: box,
    class: props.isCode ? 'form-code' : undefined,
    value: draft?.typed ?? text,
    placeholder: props.placeholder,
    readOnly: props.isReadOnly,
    spellcheck: false,
    autocomplete: 'off',
    'aria-label': label,
    'aria-required': props.isRequired,
    'aria-invalid': draft?.problem !== undefined,
    'aria-describedby': draft?.problem ? `${own}-problem` : hintId,
    onInput(): void {
      const typed = box.current!.value;
      const origin = draft?.origin ?? text;
      const problem = refusalOf(() => onText(typed));
      // The keystrokes before were applied, but who typed "1,5" did not mean 1, nor half of a name that is taken.
      if (problem && text !== origin) refusalOf(() => onText(origin));
      drafts.set(id, { typed, origin, problem });
      redraw(undefined);
    },
    onBlur(): void {
      // Saving takes the focus and gives it back, and must not turn a half-typed "1." into "1".
      queueMicrotask(() => {
        if (!drafts.get(id)?.problem && !box.current?.matches(':focus')) forget();
      });
    },
    onKeyDown(event: KeyboardEvent): void {
      if (event.key === 'Enter' && onEnter && !draft?.problem) {
        // `onEnter` may move the focus, and the key must not also press what gets it.
        event.preventDefault();
        onEnter();
      }
      if (event.key !== 'Escape' || !draft?.problem) return;
      event.stopPropagation();
      forget();
    },
  };
  return (
    <>
      {isLong ? <textarea rows={1} {...shared} /> : <input type="text" list={suggestions && own} {...shared} />}
      {suggestions && (
        <datalist id={own}>
          {suggestions.map((value) => (
            <option value={value} />
          ))}
        </datalist>
      )}
      {draft?.problem && (
        <p class="alert" role="alert" id={`${own}-problem`}>
          {draft.problem} <span class="muted">Not applied. Esc goes back.</span>
        </p>
      )}
    </>
  );
}
