import type { Binding } from '../../runtime/blackboard/binding';
import { isComputed } from '../../runtime/blackboard/computed';
import { isVariable } from '../../runtime/blackboard/variable';
import { BRAND } from '../../runtime/common/brand';
import { isPlainObject } from '../../runtime/common/plain-data';
import { isCollection } from '../../runtime/common/reach';
import { describe, printable, quote } from '../../runtime/common/text';

const MOST_MEMBERS = 8;
const LONGEST_TEXT = 80;
const LONGEST_EXPRESSION = 240;

export function clip(text: string): string {
  return clipTo(LONGEST_TEXT, text);
}

/** An expression's text on one line. */
export function clipExpression(text: string): string {
  return clipTo(LONGEST_EXPRESSION, text.trim().replace(/\s*[\n\r\t]\s*/g, ' '));
}

function clipTo(longest: number, text: string): string {
  return text.length > longest ? `${text.slice(0, longest).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** Such as `${ammo > 0}`. It starts as a variable does, since what it will come to is just as unknown. */
export function showExpression(text: string): string {
  return `\${${printable(clipExpression(text))}}`;
}

/** Any value as one short line, even a huge or cyclic one. It calls no getter, so looking changes nothing. */
export function showValue(value: unknown, depth = 2): string {
  if (typeof value === 'string') return quote(clip(value));
  if (isComputed(value)) return showExpression(value.name);
  if (typeof value !== 'object' || value === null) return describe(value);
  try {
    return showObject(value, depth);
  } catch {
    // A revoked proxy, or one that refuses to be read.
    return 'an object';
  }
}

/** Whether a text of `showValue` lists an object's contents, which can change while the variable does not. */
export function showsObject(text: string): boolean {
  return /[\]}]$|\(\d+\)$/.test(text);
}

function showObject(value: object, depth: number): string {
  const brand = BRAND in value ? value[BRAND] : undefined;
  if (brand !== undefined && isVariable(value)) return `$${printable(clip(value.name))}`;
  if (brand === 'event' || brand === 'definition' || brand === 'tree') return showValue(Reflect.get(value, 'name'));
  if (brand === 'binding') {
    const { key, value: bound } = value as Binding;
    return `${printable(clip(key.name))}=${showValue(bound, depth)}`;
  }
  if (value instanceof Map || value instanceof Set || isCollection(value)) return `${classOf(value)}(${value.size})`;
  if (ArrayBuffer.isView(value)) return classOf(value);
  const isList = Array.isArray(value);
  const prefix = isList || isPlainObject(value) ? '' : classOf(value);
  if (depth === 0) return prefix || '…';
  const keys = Object.keys(isList ? value.slice(0, MOST_MEMBERS + 1) : value);
  const members = keys.slice(0, MOST_MEMBERS).map((key) => {
    const field = Object.getOwnPropertyDescriptor(value, key)!;
    return (isList ? '' : `${printable(clip(key))}: `) + ('value' in field ? showValue(field.value, depth - 1) : '…');
  });
  if (keys.length > MOST_MEMBERS) members.push('…');
  return isList ? `[${members.join(', ')}]` : `${prefix && `${prefix} `}{${members.join(', ')}}`;
}

function classOf(value: object): string {
  const name: unknown = Object.getPrototypeOf(value)?.constructor?.name;
  return typeof name === 'string' ? printable(clip(name)) : '';
}
