// The controls for constants.
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Slider } from '../../../ui/slider';
import { memberOf, namesIn } from '../../document/json';
import { transitionsOf } from '../../document/states';
import { tasksOf } from '../../document/tree-document';
import { usePanel, useSetter, type PanelProps, type Slot } from '../panel';
import type { Shape } from '../value-shape';
import { jsonText, MARKER_OF, parseJson, numberIn, parseNumber, requireInRange, shortText } from '../values';
import { HintId } from './hint';
import { Select } from './select';
import { TextBox } from './text-box';

export interface ControlProps {
  slot: Slot;
  shape: Shape;
  /** What counts while the slot is empty. */
  fallback?: unknown;
  /** What an empty slot means, if there is no fallback. */
  placeholder?: string;
  isRequired?: boolean;
}

export type TypedForm = 'number' | 'string' | 'json' | 'function' | 'event' | 'tree';

const PROMPTS: Record<TypedForm, string> = {
  number: 'A number',
  string: 'Text',
  json: '{"x": 0, "y": 0}',
  function: 'The name of a function',
  event: 'The name of an event',
  tree: 'The path of a tree file',
};

export function TypedControl(props: ControlProps & { form: TypedForm; isLong?: boolean }): VNode {
  const { slot, shape, form, fallback, isRequired } = props;
  const panel = usePanel();
  const set = useSetter(slot);
  const show = form === 'json' ? jsonText : shortText;
  const text = show(slot.value);
  const parse = (typed: string): unknown => {
    if (form === 'number') return parseNumber(typed, slot.label, shape.type);
    if (form === 'json') return parseJson(typed);
    if (form === 'string') return typed === '' && !shape.keepsEmptyText ? undefined : typed;
    return typed.trim() === '' ? undefined : { [MARKER_OF[form]]: typed.trim() };
  };
  const onText = (typed: string): void => {
    const value = parse(typed);
    requireInRange(value, slot.label, shape.min, shape.max);
    if (jsonText(value) !== jsonText(slot.value)) set(value, 'typed');
  };
  const placeholder = show(fallback) || (props.placeholder ?? (isRequired ? PROMPTS[form] : 'Not set'));
  return (
    <div class="form-control">
      <TextBox
        id={`${slot.id}/${form}`}
        label={slot.label}
        text={text}
        onText={onText}
        placeholder={slot.value === '' ? 'Empty text' : placeholder}
        suggestions={suggestionsFor(form, panel)}
        isLong={props.isLong || form === 'json' || /[\r\n]/.test(text)}
        isCode={form === 'json'}
        isRequired={isRequired}
      />
      {form === 'number' && (
        <Slider
          label={slot.label}
          range={shape}
          value={numberIn(slot.value ?? fallback)}
          onSlide={(value) => set(value, 'typed')}
        />
      )}
      {form === 'function' && text !== '' && <FunctionNote name={text} />}
    </div>
  );
}

function suggestionsFor(form: TypedForm, { palette, files, document }: PanelProps): readonly string[] | undefined {
  if (form === 'function') return palette.functions.map(({ name }) => name);
  if (form !== 'event') return form === 'tree' ? files : undefined;
  const params = tasksOf(document).map(({ fields }) => fields.params);
  const triggers = tasksOf(document).flatMap((task) => transitionsOf(task).map((each) => memberOf(each, 'on')));
  const plain = [...params.map((given) => memberOf(given, 'event')), ...triggers].filter(
    (name) => typeof name === 'string',
  );
  return [...new Set([...namesIn(params, '$event'), ...plain])];
}

function FunctionNote({ name }: { name: string }): VNode | null {
  const entry = usePanel().palette.functions.find((candidate) => candidate.name === name);
  if (!entry)
    return <p class="form-hint problem-warning">Not registered yet. Your game must add it to its registry.</p>;
  return entry.meta.description ? <p class="form-hint">{entry.meta.description}</p> : null;
}

export function ChoiceControl(props: ControlProps): VNode {
  const { slot, shape, fallback, isRequired, placeholder = 'Not set' } = props;
  const set = useSetter(slot);
  const usual = jsonText(fallback);
  const options = (shape.choices ?? []).map((choice): [string, string] => {
    const text = jsonText(choice);
    return [text, shortText(choice) + (text === usual ? ' (default)' : '')];
  });
  if (!options.some(([text]) => text === usual)) options.unshift([usual, isRequired ? 'Choose…' : placeholder]);
  return (
    <div class="form-control">
      <Select
        label={slot.label}
        options={options}
        value={slot.value === undefined ? usual : jsonText(slot.value)}
        isRequired={isRequired}
        onPick={(text) => set(text === usual ? undefined : parseJson(text))}
      />
    </div>
  );
}

/** Without a fallback, an empty slot is neither true nor false. */
export function Checkbox({ slot, fallback }: Pick<ControlProps, 'slot' | 'fallback'>): VNode {
  const set = useSetter(slot);
  const shown = slot.value ?? fallback;
  return (
    <input
      type="checkbox"
      aria-label={slot.label}
      aria-describedby={useContext(HintId)}
      checked={shown === true}
      indeterminate={typeof shown !== 'boolean'}
      onChange={({ currentTarget: { checked } }) => set(checked === fallback ? undefined : checked)}
    />
  );
}
