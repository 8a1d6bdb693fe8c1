import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { IconButton } from '../../../ui/icon';
import { asExpression } from '../expression-help';
import { useSetter, type Slot } from '../panel';
import { ANY, bestForm, canShow } from '../shapes';
import type { Form } from '../values';
import { Checkbox, ChoiceControl, TypedControl, type ControlProps } from './controls';
import { CurvePreview } from './curve-preview';
import { ExpressionBox } from './expression-box';
import { Row } from './row';
import { Select } from './select';
import { VariablePicker } from './variable-picker';

interface ValueRowProps extends ControlProps {
  hint?: string;
  /** Takes the place of the Reset button. */
  onRemove?: () => void;
}

const WORDS: Record<Form, string> = {
  choice: 'Choice',
  number: 'Number',
  string: 'Text',
  boolean: 'True or false',
  list: 'List',
  function: 'Function',
  event: 'Event',
  tree: 'Tree file',
  fields: 'Form',
  json: 'JSON',
  variable: 'Variable',
  expression: 'Expression',
};

// Like a refused text, the form that it was typed in is still there when its task is selected again.
const picks = new Map<string, Form | undefined>();

/** A value, and the menu of the ways to give it. */
export function ValueRow({ hint, onRemove, ...control }: ValueRowProps): VNode {
  const { slot, shape, fallback, isRequired } = control;
  const { value, label } = slot;
  const set = useSetter(slot);
  const [picked, showPicked] = useState(picks.get(slot.id));
  const setPicked = (next: Form | undefined): void => showPicked(picks.set(slot.id, next).get(slot.id));
  // Arrow keys pass through every form on the way, so going back to one brings its value back.
  const earlier = useRef(new Map<Form, unknown>()).current;
  const usual = bestForm(fallback ?? undefined, shape);
  const empty = shape.forms.includes(usual) ? usual : shape.forms[0];
  // A variable's type can change while its rows are shown, and a form that was picked before may be gone.
  const [offered, setOffered] = useState(shape.forms.join());
  if (offered !== shape.forms.join()) {
    setOffered(shape.forms.join());
    setPicked(undefined);
  }
  const isPickedFit = picked !== undefined && (value === undefined || canShow(picked, value, shape));
  const form = isPickedFit ? picked : value === undefined ? empty : bestForm(value, shape);
  const forms = shape.forms.includes(form) ? shape.forms : [...shape.forms, form];

  const pick = (next: Form): void => {
    earlier.set(form, value);
    setPicked(next);
    if (value !== undefined && canShow(next, value, shape)) return;
    const blank = next === 'boolean' && typeof fallback !== 'boolean' ? false : undefined;
    const start = earlier.get(next) ?? (next === 'expression' ? asExpression(value ?? fallback) : blank);
    if (start !== value) set(start, 'typed');
  };
  // The control must not change under the caret when its text is emptied, or comes to look like another form.
  const stay: Slot = {
    ...slot,
    write(document, next) {
      setPicked(form);
      return slot.write(document, next);
    },
  };
  const reset = (): void => {
    setPicked(undefined);
    set(undefined);
  };

  const props = { ...control, slot: stay, fallback: canShow(form, fallback, shape) ? fallback : undefined };
  const constant =
    [...earlier]
      .reverse()
      .find(([was, held]) => was !== 'variable' && was !== 'expression' && held !== undefined)?.[1] ?? fallback;
  const clear = onRemove ? { word: 'Remove', run: onRemove } : { word: 'Reset', run: reset };
  const options = forms.map((other) => [other, WORDS[other]] as const);
  return (
    <Row
      slot={slot}
      label={label}
      hint={hint}
      isRequired={isRequired}
      lead={form === 'boolean' && <Checkbox {...props} />}
      clear={(onRemove !== undefined || (value !== undefined && !isRequired)) && clear}
      tools={
        forms.length > 1 && (
          <Select label={`Give ${label} as`} class="form-quiet" options={options} value={form} onPick={pick} />
        )
      }
    >
      {form === 'variable' ? (
        <VariablePicker {...props} constant={constant} />
      ) : form === 'expression' ? (
        <ExpressionBox {...props} />
      ) : form === 'choice' ? (
        <ChoiceControl {...props} />
      ) : form === 'list' ? (
        <ListControl {...props} />
      ) : form === 'fields' ? (
        <FieldsControl {...props} />
      ) : (
        form !== 'boolean' && <TypedControl key={form} form={form} {...props} />
      )}
      {shape.isCurve && <CurvePreview curve={value ?? fallback} />}
    </Row>
  );
}

/** An object, with a row for each member. One that is reset is taken out. */
function FieldsControl({ slot, shape: { fields = {} } }: ControlProps): VNode {
  const given = (slot.value ?? {}) as Readonly<Record<string, unknown>>;
  const changed = (name: string, next: unknown): unknown =>
    Object.fromEntries(Object.entries({ ...given, [name]: next }).filter(([, member]) => member !== undefined));
  return (
    <div class="form-control form-list" role="group" aria-label={slot.label}>
      {Object.entries(fields).map(([name, field]) => (
        <ValueRow
          key={name}
          {...field}
          slot={{
            id: `${slot.id}/${name}`,
            label: name,
            value: given[name],
            write: (document, next) => slot.write(document, changed(name, next)),
          }}
        />
      ))}
    </div>
  );
}

/** An item that has no value yet is `null` in the file. */
function ListControl({ slot, shape: { item = ANY, itemLabels }, fallback }: ControlProps): VNode {
  const set = useSetter(slot);
  const list = useRef<HTMLDivElement>(null);
  const [removals, setRemovals] = useState(0);
  const given = (slot.value ?? fallback ?? []) as readonly unknown[];
  const blank = itemLabels ? 1 : null;
  const items = itemLabels?.map((_, place) => given[place] ?? blank) ?? given;
  const remove = (place: number): void => {
    set(items.filter((_, other) => other !== place));
    // The rows below move up, and must not inherit the forms and drafts of their new places.
    setRemovals(removals + 1);
    list.current!.querySelector<HTMLElement>(':scope > .button')!.focus();
  };
  return (
    <div class="form-control form-list" ref={list}>
      {items.map((value, place) => (
        <ValueRow
          key={`${removals}/${place}`}
          shape={item}
          fallback={blank ?? undefined}
          placeholder={item.forms[0] === 'json' ? '{"x": 0, "y": 0}' : 'null'}
          slot={{
            id: `${slot.id}/${removals}/${place}`,
            label: itemLabels ? `${place + 1}. ${itemLabels[place]}` : `${slot.label} ${place + 1}`,
            value: value === blank ? undefined : value,
            write: (document, next) =>
              slot.write(
                document,
                items.map((other, at) => (at === place ? (next ?? blank) : other)),
              ),
          }}
          onRemove={itemLabels ? undefined : () => remove(place)}
        />
      ))}
      {!itemLabels ? (
        <IconButton icon="plus" label={`Add to ${slot.label}`} showsLabel onClick={() => set([...items, null])} />
      ) : (
        slot.value !== undefined &&
        given.length !== items.length && (
          <IconButton icon="swap" label="Keep one for each child" showsLabel onClick={() => set(items)} />
        )
      )}
    </div>
  );
}
