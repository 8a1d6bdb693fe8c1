import type { VNode } from 'preact';
import type { JsonObject } from '../../../data/files/format';
import type { VariableField } from '../document/variable-edits';
import { Row } from './fields/row';
import { Select } from './fields/select';
import { ValueRow } from './fields/value-row';
import { useSetter, type Slot } from './panel';
import type { Shape } from './value-shape';
import { jsonText, numberIn } from './values';
import { heldForms, statedShape, VARIABLE_TYPES } from './variable-shapes';

interface VariableRulesProps {
  declaration: JsonObject;
  slotOf: (field: VariableField, label: string) => Slot;
}

const ANY_CHOICE: Shape = { forms: ['string', 'number', 'boolean'] };

/** The rows that say which values a variable takes: its type, range and choices. */
export function VariableRules({ declaration, slotOf }: VariableRulesProps): VNode {
  const type = slotOf('type', 'Type');
  const setType = useSetter(type);
  const types: (readonly [unknown, string])[] = [
    [undefined, 'Not stated'],
    ...VARIABLE_TYPES.map(([value, words]) => [value, words] as const),
    ['any', 'Anything'],
  ];
  if (!types.some(([value]) => value === type.value)) types.push([type.value, jsonText(type.value)]);

  const { min, max, choices } = declaration;
  const withoutChoices = { ...declaration, choices: undefined };
  const [held] = heldForms(withoutChoices);
  const item = statedShape(withoutChoices) ?? (held === 'number' ? { forms: [held] } : ANY_CHOICE);
  const hasRange = held === 'number' || (min ?? max) !== undefined;
  const hasChoices = [undefined, 'number', 'string'].includes(held) || choices !== undefined;
  const listed = slotOf('choices', 'Choices');
  const list: Slot = {
    ...listed,
    // No value could be one of no choices.
    write: (document, value) => listed.write(document, Array.isArray(value) && value.length === 0 ? undefined : value),
  };
  return (
    <>
      <Row label="Type">
        <div class="form-control">
          <Select label="Type" options={types} value={type.value} onPick={setType} />
        </div>
      </Row>
      {hasRange && (
        <div class="form-pair">
          <ValueRow slot={slotOf('min', 'Min')} shape={{ forms: ['number'], max: numberIn(max) }} />
          <ValueRow slot={slotOf('max', 'Max')} shape={{ forms: ['number'], min: numberIn(min) }} />
        </div>
      )}
      {hasChoices && <ValueRow slot={list} shape={{ forms: ['list'], item }} />}
    </>
  );
}
