// The TypeScript type of a variable, as text.
import type { ParamType } from '../../runtime/blackboard/value-types';
import { hasFactory, type VariableKey } from '../../runtime/blackboard/variable';
import { brandOf } from '../../runtime/common/brand';
import { unique } from '../../runtime/common/lists';
import { isPlainObject } from '../../runtime/common/plain-data';

const STATED: Record<ParamType, readonly string[]> = {
  any: ['unknown'],
  boolean: ['boolean'],
  number: ['number'],
  seconds: ['number'],
  count: ['number'],
  string: ['string'],
  function: ['((...args: never[]) => unknown)'],
  event: ['string', '{ readonly name: string }'],
};

/**
 * What the declaration states, or else what the initial value shows. It is `unknown` where neither tells.
 * `written` are constants that the tree itself writes to the variable.
 */
export function typeOfVariable(key: VariableKey, written: readonly unknown[] = []): string {
  const stated = statedTypes(key);
  const isMade = hasFactory(key);
  const values = isMade ? written : [key.initial, ...written];
  if (stated) return unionOf([...stated, ...values.filter(isUnset).map(String)]);
  if (isMade || isUnset(key.initial)) return 'unknown';
  // What stands for "no entity yet" says nothing of what an entity is.
  if (key.entity) return Array.isArray(key.initial) ? 'unknown[]' : 'unknown';
  return unionOf(values.map((value) => (isUnset(value) ? String(value) : typeOfValue(value))));
}

/** A name as the key of a member. */
export function memberName(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : stringType(name);
}

/** TypeScript ends a line at the two separators that JSON leaves as they are. */
export function stringType(text: string): string {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

function statedTypes({ type, min, max, choices }: VariableKey): readonly string[] | undefined {
  if (choices) return choices.map(typeOfChoice);
  return (min ?? max) === undefined ? type && STATED[type] : STATED.number;
}

function typeOfChoice(choice: unknown): string {
  if (typeof choice === 'string') return stringType(choice);
  return isUnset(choice) || typeof choice === 'boolean' || Number.isFinite(choice)
    ? String(choice)
    : typeOfValue(choice);
}

/** An empty array or object, or a member that is unset, may come to hold anything. */
function typeOfValue(value: unknown): string {
  if (['boolean', 'number', 'string'].includes(typeof value)) return typeof value;
  if (Array.isArray(value)) {
    const types = unique(value.map(typeOfValue));
    if (types.length === 0 || types.includes('unknown')) return 'unknown[]';
    return types.length === 1 ? `${types[0]}[]` : `(${types.join(' | ')})[]`;
  }
  if (!isPlainObject(value) || brandOf(value) !== undefined) return 'unknown';
  const members = Object.entries(value).map(([name, member]) => `${memberName(name)}: ${typeOfValue(member)}`);
  return members.length === 0 ? '{ [name: string]: unknown }' : `{ ${members.join('; ')} }`;
}

function unionOf(types: readonly string[]): string {
  return types.includes('unknown') ? 'unknown' : unique(types).join(' | ');
}

function isUnset(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}
