// What a variable's declaration says about the values that it takes. Any of its fields may be junk.
import type { JsonObject } from '../../../data/files/format';
import type { ParamType } from '../../../runtime/definition/param';
import { textIn } from '../document/task-facts';
import type { Shape } from './value-shape';
import { formOf, isUnset, numberIn, rangeWords, type Form } from './values';

/** The types that a variable can state, each with its name in the menu and the form of its values. */
export const VARIABLE_TYPES: readonly (readonly [type: ParamType, words: string, form: Form])[] = [
  ['number', 'Number', 'number'],
  ['count', 'Count: a whole number, 0 or more', 'number'],
  ['seconds', 'Seconds', 'number'],
  ['boolean', 'True or false', 'boolean'],
  ['string', 'Text', 'string'],
  ['event', 'Event', 'event'],
  ['function', 'Function', 'function'],
];

/** The controls for a constant of the variable. Nothing if it states no type, range or choices. */
export function statedShape(declaration: JsonObject = {}): Shape | undefined {
  const { choices } = declaration;
  if (Array.isArray(choices) && choices.length > 0) return { forms: ['choice'], choices, holds: choices.map(formOf) };
  const [min, max] = [declaration.min, declaration.max].map(numberIn);
  const wanted = declaration.type ?? ((min ?? max) === undefined ? undefined : 'number');
  const stated = VARIABLE_TYPES.find(([type]) => type === wanted);
  if (!stated) return undefined;
  const [type, , form] = stated;
  return {
    forms: [form],
    holds: form === 'event' ? ['event', 'string'] : [form],
    type,
    min,
    max,
    keepsEmptyText: true,
  };
}

/** The forms of what the variable holds, by what it states or else by its initial value. Empty if they are not known. */
export function heldForms(declaration: JsonObject = {}): readonly Form[] {
  const { initial, type } = declaration;
  const isOpen = type === 'any' || isUnset(initial) || formOf(initial) === 'function';
  return statedShape(declaration)?.holds ?? (isOpen ? [] : [formOf(initial)]);
}

/** The variable's description and range, for a hint. */
export function hintOf(declaration: JsonObject = {}): string | undefined {
  const range = rangeWords(numberIn(declaration.min), numberIn(declaration.max));
  return [textIn(declaration.description), range && `(${range})`].filter(Boolean).join(' ') || undefined;
}
