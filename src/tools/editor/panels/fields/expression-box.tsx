import type { VNode } from 'preact';
import { useContext, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { nameIn } from '../../document/json';
import { accept, completionAt, type Offer } from '../completion';
import { mistakeIn, offersFor } from '../expression-help';
import { usePanel, useSetter } from '../panel';
import type { ControlProps } from './controls';
import { HintId } from './hint';

/** Unlike other fields, it applies text that has a mistake: a variable that it names may be declared next. */
export function ExpressionBox({ slot, shape, isRequired }: ControlProps): VNode {
  const { document, palette } = usePanel();
  const set = useSetter(slot);
  const own = useId();
  const hintId = useContext(HintId);
  const box = useRef<HTMLTextAreaElement>(null);
  const list = useRef<HTMLUListElement>(null);
  /** Where the caret was when the list opened. It is closed without one. */
  const [caret, setCaret] = useState<number>();
  const [active, setActive] = useState(0);
  const nextCaret = useRef<number | undefined>(undefined);

  const text = nameIn(slot.value, '$expr') ?? '';
  const place = { document, palette, asks: shape.asks };
  const mistake = text === '' ? undefined : mistakeIn(text, place);
  const completion = caret === undefined ? undefined : completionAt(text, caret, offersFor(place, text));
  const offers = completion?.offers ?? [];
  useLayoutEffect(() => {
    if (nextCaret.current !== undefined) box.current!.setSelectionRange(nextCaret.current, nextCaret.current);
    nextCaret.current = undefined;
  });
  useLayoutEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: 'nearest' });
  }, [active, caret]);

  const openAt = (at: number | undefined): void => {
    setCaret(at);
    setActive(0);
  };
  const write = (next: string): void => set(next === '' ? undefined : { $expr: next }, 'typed');
  const take = (offer: Offer): void => {
    const next = accept(text, completion!, offer);
    nextCaret.current = next.caret;
    write(next.text);
    openAt(undefined);
  };
  const onInput = (): void => {
    const { value, selectionStart } = box.current!;
    write(value);
    openAt(/[\p{ID_Continue}$.`]$/u.test(value.slice(0, selectionStart)) ? selectionStart : undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (event.isComposing) return;
    if (key === ' ' && event.ctrlKey) openAt(box.current!.selectionStart);
    else if (event.ctrlKey || event.metaKey || event.altKey) return openAt(undefined);
    else if (key === 'Enter') {
      if (offers[active]) take(offers[active]);
    } else if (offers.length === 0) return;
    else if (key === 'ArrowDown') setActive((active + 1) % offers.length);
    else if (key === 'ArrowUp') setActive((active + offers.length - 1) % offers.length);
    else if (key === 'Escape') openAt(undefined);
    // Any other key may move the caret. One that types opens the list again.
    else return openAt(undefined);
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <div class="form-control form-completed">
      <div class="form-expression">
        {/* A text area cannot underline a part of its text, so a copy lies under it, and also gives it its height. */}
        <div class="form-underlay" aria-hidden="true">
          {text.slice(0, mistake?.start)}
          {mistake && <mark>{text.slice(mistake.start, mistake.end) || ' '}</mark>}
          {mistake && text.slice(mistake.end)}{' '}
        </div>
        <textarea
          ref={box}
          rows={1}
          value={text}
          placeholder="Type a name, or press Ctrl+Space"
          spellcheck={false}
          autocomplete="off"
          aria-label={slot.label}
          aria-required={isRequired}
          aria-invalid={mistake !== undefined}
          aria-describedby={mistake ? `${own}-mistake` : hintId}
          aria-autocomplete="list"
          aria-controls={offers.length > 0 ? own : undefined}
          aria-activedescendant={offers.length > 0 ? `${own}-${active}` : undefined}
          onInput={onInput}
          onKeyDown={onKeyDown}
          onClick={() => openAt(undefined)}
          onBlur={() => openAt(undefined)}
        />
      </div>
      {mistake && (
        <p class="alert" role="status" id={`${own}-mistake`}>
          Column {mistake.start + 1}: {mistake.message}
        </p>
      )}
      {offers.length > 0 && (
        // Pressing the list must leave the focus in the text.
        <ul
          ref={list}
          id={own}
          role="listbox"
          tabIndex={-1}
          aria-label="Names"
          onMouseDown={(event) => event.preventDefault()}
        >
          {offers.map((offer, row) => (
            <li id={`${own}-${row}`} role="option" aria-selected={row === active} onClick={() => take(offer)}>
              <code>{offer.text.replace(/\($/, '()')}</code>
              <span class="muted">{offer.detail}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
