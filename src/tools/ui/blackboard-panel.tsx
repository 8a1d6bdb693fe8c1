import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon';
import { Slider } from './slider';
import { Empty } from './task-panel';
import { useAttempt } from './use-attempt';
import { parseReplacement, toText, unfold } from './value-text';

export interface VariableRow {
  readonly name: string;
  /** The value as a short text. */
  readonly text: string;
  /** Left out for a tree's own variable. */
  readonly scope?: 'squad' | 'global';
  readonly value?: unknown;
  /** What its declaration states, where that is known. It decides the control. */
  readonly stated?: {
    readonly type?: string;
    readonly min?: number;
    readonly max?: number;
    readonly choices?: readonly unknown[];
    readonly description?: string;
  };
}

interface BlackboardProps {
  rows: readonly VariableRow[];
  /** Without it the panel is read-only. What it throws is shown beside the input. */
  onSet?: (name: string, value: unknown) => void;
}

/** A longer text may not fit in its row, and so can be unfolded. */
const SURE_TO_FIT = 16;

export function BlackboardPanel({ rows, onSet }: BlackboardProps): VNode {
  if (rows.length === 0) return <Empty>This tree has no variables.</Empty>;
  return (
    <ul class="variables" aria-label="Variables">
      {rows.map((row) => (
        <Variable key={row.name} row={row} onSet={onSet} />
      ))}
    </ul>
  );
}

function Variable({ row, onSet }: { row: VariableRow; onSet: BlackboardProps['onSet'] }): VNode {
  const { name, text, scope, value, stated = {} } = row;
  /** While there is one, the live value does not overwrite it. */
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const [isUnfolded, setUnfolded] = useState(false);
  const canUnfold = text.length > SURE_TO_FIT;
  const [attempt, alert] = useAttempt();
  const item = useRef<HTMLLIElement>(null);
  const isEditing = draft !== undefined && onSet !== undefined;
  const movesFocus = useRef(false);
  useLayoutEffect(() => {
    if (!movesFocus.current) return;
    movesFocus.current = false;
    const control = item.current!.querySelector<HTMLElement>('.value');
    control?.focus();
    if (isEditing) (control as HTMLInputElement).select();
  }, [isEditing]);
  useLayoutEffect(() => {
    if (alert) item.current!.scrollIntoView({ block: 'nearest' });
  }, [alert !== null]);
  const edit = (next: string | undefined): void => {
    movesFocus.current = true;
    setDraft(next);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    // Or else this Enter would press the button that gets the focus.
    event.preventDefault();
    attempt(() => {
      if (event.key === 'Enter') onSet!(name, parseReplacement(draft!, stated.type === 'any' ? undefined : value));
      edit(undefined);
    });
  };
  const leave = (event: FocusEvent): void => {
    // When the whole window loses the focus, perhaps so that a value can be copied, the input is still the active one.
    const input = event.target as Element;
    if ((input.getRootNode() as ShadowRoot).activeElement !== input) attempt(() => setDraft(undefined));
  };

  let control = (
    <code class="value" title={text}>
      {text}
    </code>
  );
  if (isEditing) {
    control = (
      <input
        class="value"
        aria-label={`Value of ${name}`}
        aria-invalid={alert !== null}
        title="Enter sets it, and Escape cancels"
        spellcheck={false}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={leave}
      />
    );
  } else if (onSet && stated.choices) {
    const choices = stated.choices.includes(value) ? stated.choices : [value, ...stated.choices];
    control = (
      <select
        class="value"
        aria-label={`Value of ${name}`}
        value={choices.indexOf(value)}
        onChange={({ currentTarget }) => attempt(() => onSet(name, choices[currentTarget.selectedIndex]))}
      >
        {choices.map((choice, place) => (
          <option value={place}>{toText(choice) ?? text}</option>
        ))}
      </select>
    );
  } else if (onSet) {
    const isFlag = stated.type === 'boolean' || (typeof value === 'boolean' && stated.type !== 'any');
    control = (
      <button
        type="button"
        class="value"
        role={isFlag ? 'switch' : undefined}
        aria-checked={isFlag ? value === true : undefined}
        aria-label={isFlag ? name : `Edit ${name}: ${text}`}
        title={text}
        onClick={() => (isFlag ? attempt(() => onSet(name, !value)) : edit(toText(value) ?? ''))}
      >
        {text}
      </button>
    );
  }
  return (
    <li ref={item}>
      <span class="name" title={name}>
        {name} {scope && <small class="tag">{scope}</small>}
      </span>
      {control}
      {canUnfold && (
        <button
          type="button"
          class="unfold"
          aria-label={`All of ${name}`}
          aria-expanded={isUnfolded}
          title={isUnfolded ? 'Fold' : 'Unfold'}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          <Icon name="next" />
        </button>
      )}
      {onSet && (
        <Slider
          label={name}
          range={stated}
          value={typeof value === 'number' ? value : undefined}
          onSlide={(next) => attempt(() => onSet(name, next))}
        />
      )}
      {stated.description && <small class="description muted">{stated.description}</small>}
      {onSet && alert}
      {canUnfold && isUnfolded && <pre>{unfold((value !== undefined && toText(value)) || text)}</pre>}
    </li>
  );
}
