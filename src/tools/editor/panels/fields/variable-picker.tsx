import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { IconButton } from '../../../ui/icon';
import { nameIn, unusedName } from '../../document/json';
import { addVariable, renameVariable, variablesOf } from '../../document/variable-edits';
import { builtInNamesOf, namesOf } from '../../document/variable-reach';
import { usePanel, useSetter } from '../panel';
import { fits } from '../shapes';
import type { ControlProps } from './controls';
import { Select } from './select';
import { TextBox } from './text-box';

const BLANKS = new Map<unknown, unknown>(Object.entries({ number: 0, boolean: false, string: '', list: [] }));

/** `constant` is what the slot held before, which a new variable starts as. */
export function VariablePicker(props: ControlProps & { constant: unknown }): VNode {
  const { slot, shape, isRequired, placeholder, constant } = props;
  const { document, onChange } = usePanel();
  const set = useSetter(slot);
  const holder = useRef<HTMLDivElement>(null);
  const [fresh, setFresh] = useState<string>();
  const current = nameIn(slot.value, '$var');
  const variables = variablesOf(document);
  const isMissing = current !== undefined && !variables.has(current);
  const initial = constant ?? (shape.choices ? shape.choices[0] : BLANKS.get(shape.holds?.[0]));

  const names = [...variables].filter(([name, given]) => name === current || fits(given, shape));
  const options: [string | undefined, string][] = [
    [
      undefined,
      !isRequired ? (placeholder ?? 'None') : names.length > 0 ? 'Choose a variable…' : 'No variable fits yet',
    ],
    ...names.map(([name]): [string, string] => [name, name]),
  ];
  if (isMissing) options.push([current, `${current} (not declared)`]);

  // It exists at once, and is then renamed, so no half-typed name waits for a button.
  const create = (): void => {
    const taken = new Set([...namesOf(document), ...builtInNamesOf(document)]);
    const name = unusedName(slot.label.replace(/^\d+\. | (?=\d+$)/g, ''), taken);
    // As an initial value, a function would be called.
    const declared = addVariable(document, name, nameIn(initial, '$fn') === undefined ? initial : undefined);
    onChange(slot.write(declared, { $var: name }), 'Add a variable', `${slot.id}/new`);
    setFresh(name);
  };
  const rename = (typed: string): void => {
    if (typed.trim() === current) return;
    onChange(renameVariable(document, current!, typed.trim()), 'Add a variable', `${slot.id}/new`);
    setFresh(typed.trim());
  };
  const finish = (): void => {
    holder.current!.querySelector('select')!.focus();
    setFresh(undefined);
  };

  return (
    <div class="form-control" ref={holder}>
      <Select
        label={slot.label}
        class={current === undefined ? 'muted' : 'form-variable'}
        options={options}
        value={current}
        isRequired={isRequired}
        onPick={(name) => set(name === undefined ? undefined : { $var: name })}
      />
      {isMissing && current !== '' ? (
        <button class="button" onClick={() => onChange(addVariable(document, current, initial), 'Add a variable')}>
          Declare
        </button>
      ) : (
        <IconButton icon="plus" label={`New variable for ${slot.label}`} onClick={create} />
      )}
      {fresh !== undefined && fresh === current && (
        <label class="form-control form-fresh">
          <span class="muted">Call it</span>
          <TextBox
            id={`${slot.id}/new`}
            label="Name of the new variable"
            text={fresh}
            onText={rename}
            onEnter={finish}
            takesFocus
          />
        </label>
      )}
    </div>
  );
}
