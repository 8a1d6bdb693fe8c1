// Values as a file holds them, and as they are typed in a field.
import { SPECIAL_NUMBERS } from '../../../runtime/common/plain-data';
import { messageOf, mustBe } from '../../../runtime/common/text';
import { MAX_VALUE_DEPTH } from '../../../data/files/format';
import type { ParamType } from '../../../runtime/definition/param';
import { typeProblem } from '../../../runtime/definition/param-check';
import { mapMembers, memberOf, nameIn } from '../document/json';
import { Refusal } from '../document/refusal';

/** A way to give a value. Each has its own control. */
export type Form =
  | 'choice'
  | 'number'
  | 'string'
  | 'boolean'
  | 'list'
  | 'function'
  | 'event'
  | 'tree'
  | 'fields'
  | 'json'
  | 'variable'
  | 'expression';

export const MARKER_OF = {
  variable: '$var',
  expression: '$expr',
  function: '$fn',
  event: '$event',
  tree: '$tree',
} as const;

/** The form that shows a value best. */
export function formOf(value: unknown): Form {
  if (numberIn(value) !== undefined) return 'number';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'boolean';
  if (Array.isArray(value)) return 'list';
  const marked = Object.entries(MARKER_OF).find(([, marker]) => nameIn(value, marker) !== undefined);
  return (marked?.[0] as Form | undefined) ?? 'json';
}

export function isUnset(value: unknown): boolean {
  return value === undefined || value === null || memberOf(value, '$undefined') === true;
}

export function numberIn(value: unknown): number | undefined {
  const special = nameIn(value, '$number') ?? '';
  return typeof value === 'number' ? value : SPECIAL_NUMBERS.includes(special) ? Number(special) : undefined;
}

function writtenNumber(value: number): unknown {
  return Number.isFinite(value) ? value + 0 : { $number: String(value) };
}

/** A value as a list or a placeholder shows it. Text has no quotes. */
export function shortText(value: unknown): string {
  if (typeof value === 'string') return value;
  const names = ['$number', ...Object.values(MARKER_OF)].map((marker) => nameIn(value, marker));
  return names.find((name) => name !== undefined) ?? jsonText(value);
}

export function jsonText(value: unknown): string {
  if (value === undefined) return '';
  // A line break in this text is never inside a string.
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ', ');
}

/** Empty text gives `undefined`. */
export function parseNumber(text: string, name: string, type: ParamType = 'number'): unknown {
  if (text.trim() === '') return undefined;
  const value = Number(text.replace(/inf(inity)?|∞/i, 'Infinity'));
  const problem = typeProblem(name, type, Number.isNaN(value) ? text : value);
  if (problem) throw new Refusal(problem);
  return writtenNumber(value);
}

/** Refuses a number, as a file holds it, that is outside the range. */
export function requireInRange(value: unknown, name: string, min = -Infinity, max = Infinity): void {
  const number = numberIn(value);
  if (number === undefined || (number >= min && number <= max)) return;
  throw new Refusal(mustBe(name, rangeWords(min, max), number));
}

/** Empty if the range has no end. */
export function rangeWords(min = -Infinity, max = Infinity): string {
  if (min === -Infinity) return max === Infinity ? '' : `at most ${max}`;
  return max === Infinity ? `at least ${min}` : `from ${min} to ${max}`;
}

/** Empty text gives `undefined`. */
export function parseJson(text: string): unknown {
  if (text.trim() === '') return undefined;
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`Type JSON, such as null, "text", [1, 2] or {"x": 1}. ${messageOf(error).replace(/\.?$/, '.')}`);
  }
  return writtenData(data, 0);
}

/** JSON reads 1e999 as Infinity, and would save that as null. */
function writtenData(data: unknown, depth: number): unknown {
  if (depth > MAX_VALUE_DEPTH) throw new Refusal(`A value can be nested ${MAX_VALUE_DEPTH} levels deep at most.`);
  return typeof data === 'number' ? writtenNumber(data) : mapMembers(data, (part) => writtenData(part, depth + 1));
}
