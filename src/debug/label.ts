import { isVariable } from '../blackboard/variable';
import { brandOf } from '../common/brand';
import { describe, printable, quote } from '../common/text';
import type { TaskInfo } from '../definition/flatten';
import { typeOfSpec } from '../definition/task-spec';

const HIDDEN_OPTIONS = new Set(['name', 'id', 'comment', 'definition']);
const MOST_MEMBERS = 8;
const LONGEST_TEXT = 80;

/** A task's type, and its name if it has one. */
export function titleOf({ spec, name }: TaskInfo): string {
  const type = typeOfSpec(spec);
  return name === type ? printable(clip(type)) : `${printable(clip(type))} ${quote(clip(name))}`;
}

/** Its options as `key=value`, without functions and what the title says already. */
export function optionsOf({ spec, name }: TaskInfo): string[] {
  return Object.entries(spec.options)
    .filter(
      ([key, value]) =>
        !HIDDEN_OPTIONS.has(key) && typeof value !== 'function' && !(key === 'method' && value === name),
    )
    .map(([key, value]) => `${printable(clip(key))}=${show(value, 2)}`);
}

export function clip(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** Bounded in depth and width, so that a huge or cyclic value still makes a short line. */
function show(value: unknown, depth: number): string {
  if (typeof value === 'string') return quote(clip(value));
  if (typeof value !== 'object' || value === null) return describe(value);
  if (isVariable(value)) return `$${printable(clip(value.name))}`;
  if (brandOf(value) === 'event') return show(Reflect.get(value, 'name'), depth);
  if (depth === 0) return '…';
  const isList = Array.isArray(value);
  const entries = Object.entries(isList ? value.slice(0, MOST_MEMBERS + 1) : value);
  const members = entries
    .slice(0, MOST_MEMBERS)
    .map(([key, member]) => (isList ? '' : `${printable(clip(key))}: `) + show(member, depth - 1));
  if (entries.length > MOST_MEMBERS) members.push('…');
  return isList ? `[${members.join(', ')}]` : `{${members.join(', ')}}`;
}
