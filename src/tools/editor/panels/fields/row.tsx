import type { ComponentChildren, VNode } from 'preact';
import { useContext, useId, useRef } from 'preact/hooks';
import { useSetter, type Slot } from '../panel';
import { Checkbox, TypedControl } from './controls';
import { HintId } from './hint';
import { OverriddenSlots } from './overridden';

interface RowProps {
  /** The place whose value it shows. */
  slot?: Slot;
  label: string;
  hint?: string;
  isRequired?: boolean;
  /** Goes before the label, as a checkbox does. */
  lead?: ComponentChildren;
  tools?: ComponentChildren;
  /** The button that takes the value out, if there is one to take. */
  clear?: { readonly word: string; readonly run: () => void } | false;
  children?: ComponentChildren;
}

const CONTROL = '.form-lead input, .form-control :is(input, select, textarea, button)';

export function Row({ slot, label, hint, isRequired, lead, tools, clear, children }: RowProps): VNode {
  const row = useRef<HTMLDivElement>(null);
  const focus = (): void => row.current?.querySelector<HTMLElement>(CONTROL)?.focus();
  const hintId = useId();
  const isOverridden = useContext(OverriddenSlots).some((id) => id === slot?.id);
  const Lead = lead ? 'label' : 'span';
  return (
    <HintId.Provider value={hint && hintId}>
      <div class={lead ? 'form-row form-checked' : 'form-row'} ref={row} data-overridden={isOverridden || undefined}>
        <div class="form-head">
          <Lead class="form-lead" onClick={lead ? undefined : focus}>
            {lead}
            <span class="form-label">{label}</span>
            {isRequired && <span class="form-required">required</span>}
          </Lead>
          {clear && (
            <button
              type="button"
              class="form-quiet"
              aria-label={`${clear.word} ${label}`}
              onClick={() => {
                clear.run();
                // This button is about to go, and its control may be replaced.
                requestAnimationFrame(focus);
              }}
            >
              {clear.word}
            </button>
          )}
          {tools}
        </div>
        {children}
        {hint && (
          <p class="form-hint" id={hintId}>
            {hint}
          </p>
        )}
      </div>
    </HintId.Provider>
  );
}

export function FlagRow({ slot, hint, fallback }: { slot: Slot; hint: string; fallback: boolean }): VNode {
  return <Row slot={slot} label={slot.label} hint={hint} lead={<Checkbox slot={slot} fallback={fallback} />} />;
}

interface TextRowProps {
  slot: Slot;
  hint?: string;
  placeholder?: string;
  form?: 'string' | 'number';
  isLong?: boolean;
}

export function TextRow({ slot, hint, form = 'string', ...rest }: TextRowProps): VNode {
  return (
    <Row slot={slot} label={slot.label} hint={hint}>
      <TypedControl slot={slot} shape={{ forms: [form] }} form={form} {...rest} />
    </Row>
  );
}

/** For what the file has and the format does not. It stays until it is removed here. */
export function StrayRow({ slot, hint }: { slot: Slot; hint: string }): VNode {
  const set = useSetter(slot);
  return (
    <Row label={slot.label} hint={hint} clear={{ word: 'Remove', run: () => set(undefined) }}>
      <TypedControl slot={slot} shape={{ forms: ['json'] }} form="json" />
    </Row>
  );
}
